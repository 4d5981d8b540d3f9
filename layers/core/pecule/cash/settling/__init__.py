"""What is left to pay on each invoice, after its credit notes and what the bank shows."""
