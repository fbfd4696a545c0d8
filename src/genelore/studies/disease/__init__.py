"""The steps of a disease study."""
