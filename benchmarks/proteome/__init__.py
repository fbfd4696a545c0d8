"""The accuracy and the cost of annotating a new proteome, with CAFA3's training proteins as the reference."""
