"""What comes back, what breaks a habit, and what lies ahead."""
