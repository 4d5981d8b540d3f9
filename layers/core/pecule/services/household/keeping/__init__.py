"""The stored ledger: read, changed, corrected, projected as months and backed up."""
