"""The month's report: advised once, kept and mailed."""
