"""Several files as one ledger: which account each is about, and which of their rows are the same."""
