"""How a ledger is written on pages, changed and read."""
