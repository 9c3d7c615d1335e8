"""The authority: deals, holds the hidden hands, accepts or refuses each move."""
