"""Finished studies become the benchmark tables."""
