"""The steps of a study, from its inputs to its result tables."""
