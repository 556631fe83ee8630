"""The one search loop, distance fields, and recordings of a run (ours or a learner's)."""
