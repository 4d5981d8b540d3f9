"""The household's app. It holds no state, and reaches data only through `services`."""
