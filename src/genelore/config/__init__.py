"""The typed model of a config file."""
