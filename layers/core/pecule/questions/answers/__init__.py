"""A query run on rows, and its result in words."""
