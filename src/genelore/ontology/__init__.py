"""The term hierarchy as sparse matrices."""
