"""Gene identifiers."""
