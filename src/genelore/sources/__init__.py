"""A name, URL or path becomes a verified local file."""
