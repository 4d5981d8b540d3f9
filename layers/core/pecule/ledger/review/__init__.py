"""What is doubtful in a ledger, and the questions that would settle it."""
