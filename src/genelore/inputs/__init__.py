"""A study's files become objects. Readers take `files`: the local copy of each file that the config names."""
