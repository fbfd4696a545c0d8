"""The results folder and the run: ownership, staleness, provenance, logs and progress."""
