"""Bank exports that are tables, whatever their layout."""
