"""The three steps of a plan, and how last month's went."""
