"""The choice of a card for one purchase."""
