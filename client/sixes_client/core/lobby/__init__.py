"""A server's tables and people, for someone who is at no table."""
