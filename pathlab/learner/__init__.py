"""Runs a learner's own code safely, and records it for replay.

To run it, start at observer.py: `watchdog` holds the code to its budgets, `standins` replaces
print, input and sleep, and `errors` and `values` put what happened into words.

To replay it, start at trace.py: `recorder` keeps a `history` of each container, `roles` finds the
frontier and the notes among them, and `knowledge` reads them at any instant.
"""
