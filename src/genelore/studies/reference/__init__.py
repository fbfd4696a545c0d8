"""The steps of a function study that has a reference."""
