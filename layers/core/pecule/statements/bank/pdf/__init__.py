"""PDF statements: glyphs to lines, lines to events, events to tables, and each table proved by its balances."""
