"""The reader for Tiled maps. `formats` reads a file, `tiles` and `shapes` make sense of its parts,
`document` puts them together, and `load` makes a grid of that. `picture` draws it.
"""

from pathlab.maps.tiled.load import load_tiled

__all__ = ["load_tiled"]
