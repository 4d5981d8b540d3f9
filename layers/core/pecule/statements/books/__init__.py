"""A small business's transactions and invoices."""
