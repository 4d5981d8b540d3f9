"""What people hand over: a wallet, a purchase, a year's spending."""
