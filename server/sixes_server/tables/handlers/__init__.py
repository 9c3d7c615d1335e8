"""The requests that act at one table."""
