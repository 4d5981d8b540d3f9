"""The one way to read a table: its cells, its header, and its columns of dates and amounts."""
