"""One module per screen. Each adds its addresses to its own `Pages`."""
