"""Being at a table: its messages, its scene, and the pages around a game."""
