"""Why a gene has its score for a term, whichever method gave it."""
