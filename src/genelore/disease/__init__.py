"""Positive-unlabeled learners that rank disease genes."""
