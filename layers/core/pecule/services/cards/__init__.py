"""The card choice, for one purchase and over a year."""
