"""One game at a table, and what is counted of it."""
