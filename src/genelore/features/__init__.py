"""Evidence becomes gene-by-feature blocks."""
