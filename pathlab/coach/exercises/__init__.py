"""The judges of the exercises that are not whole searches.

Each module serves a few lessons, and each of its public functions is a judge: `verdict("back out")`
calls `back_out`. Learners keep their copies of lessons, so a released judge is never renamed.
"""
