"""What lies ahead of a household: the days to its next income, its commitments, and the letters that it can send."""
