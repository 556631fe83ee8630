"""A step in, a frame out: all that the widgets show and say, with no ipywidgets."""
