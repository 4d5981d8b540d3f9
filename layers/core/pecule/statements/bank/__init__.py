"""A bank's export, in any format, to a statement."""
