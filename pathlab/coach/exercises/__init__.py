"""The judges of the exercises that are not whole searches.

Each module serves a few lessons and has a dict `JUDGES`. A lesson calls a judge by its key, and
learners keep their copies of lessons, so a key that has been released is never renamed.
"""
