"""What one transaction is: its payee and its category."""
