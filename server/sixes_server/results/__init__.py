"""Finished games and tournaments, and the standings."""
