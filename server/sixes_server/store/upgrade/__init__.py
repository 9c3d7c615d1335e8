"""Bringing a database of any earlier format up to date."""
