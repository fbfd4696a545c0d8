"""Benchmarks of finding new genes that fit many cases or sets in one process: `python -m benchmarks.new_genes`."""
