"""Bank sync: what a household's bank gives with its consent, as statements."""
