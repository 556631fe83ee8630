"""Checks a learner's work and says what is wrong with it."""
