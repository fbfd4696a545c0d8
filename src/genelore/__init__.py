"""Gene function prediction and disease gene ranking."""
