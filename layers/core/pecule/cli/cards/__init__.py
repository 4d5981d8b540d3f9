"""`pecule card` and `pecule allocate`."""
