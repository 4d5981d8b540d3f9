"""A household's questions about its ledger."""
