"""Time and memory of every step, and beside other tools: `make speed`."""
