"""Past games, reviews and standings."""
