import os
import tempfile

# Here and not in tests/, so that it holds for `pytest notebooks` too. Kernels inherit it, and so
# miss any painting that someone has left beside a lesson.
_NO_PAINTINGS = tempfile.TemporaryDirectory()
os.environ["PATHLAB_PAINTINGS"] = _NO_PAINTINGS.name
