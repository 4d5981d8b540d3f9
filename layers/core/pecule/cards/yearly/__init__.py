"""The best use of a wallet over a year."""
