"""What can be searched: grids, callbacks and jump points."""
