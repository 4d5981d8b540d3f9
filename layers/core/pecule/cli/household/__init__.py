"""A household's commands."""
