"""Files in, grids out; and the maps that the lessons use."""
