"""The questions on doubtful rows, and a model's suggestions."""
