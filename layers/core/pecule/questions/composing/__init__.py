"""From what was read to one query."""
