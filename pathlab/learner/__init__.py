"""Runs a learner's own code safely, and records it for replay.

To run it, start at observer.py: `watchdog` holds the code to its budgets, `standins` replaces
print, input and sleep, and `errors` and `values` put what happened into words.

To log it, start at function_log.py: `variable_watch` follows its lines and its `containers`, and
`roles` finds the frontier and the notes among them.
"""
