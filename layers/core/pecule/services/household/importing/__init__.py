"""Files into the ledger, and imports listed or undone."""
