"""What clients owe, how they pay, and their reminders."""
