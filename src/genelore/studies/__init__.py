"""The steps of a study. Each takes and returns objects, and has the name of the rule that runs it."""
