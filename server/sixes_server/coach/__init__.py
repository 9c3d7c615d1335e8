"""Reviews of a player's choices, and practice."""
