"""Computer players, and the arena that compares them."""
