"""Folds, metrics and intervals."""
