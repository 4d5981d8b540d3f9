"""What is coming: today, commitments, goals and letters."""
