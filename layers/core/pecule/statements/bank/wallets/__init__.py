"""Exports of payment services, whose rows are rewritten as a bank would give them."""
