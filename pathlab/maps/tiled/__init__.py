"""The reader for Tiled maps. `formats` reads a file, `document` finds its layers and `tiles` their
tiles. `objects` gives each object an outline, `load` makes a grid of it all, `picture` draws it.
"""

from pathlab.maps.tiled.load import load_tiled

__all__ = ["load_tiled"]
