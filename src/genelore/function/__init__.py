"""Learners that score genes for the terms of a hierarchy."""
