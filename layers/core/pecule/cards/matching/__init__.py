"""What a purchase is, and which bonuses cover it."""
