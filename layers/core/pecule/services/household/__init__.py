"""What a household does: keep its ledger, read its advice, receive its report."""
