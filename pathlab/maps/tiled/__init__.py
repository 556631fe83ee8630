"""The reader for Tiled maps. `formats` reads a file, `document` finds its layers and `tiles` their
tiles. `objects` gives each object an outline, `cover` finds the cells under it, and `load` makes a
grid of it all or lists the `contents`. `picture` draws it, from `images`.
"""
