"""What transactions mean together: transfers, refunds, card totals and pay days."""
