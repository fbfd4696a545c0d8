"""The steps of a function study."""
