"""`pecule cash`."""
