"""A user's home server, which keeps their games wherever they were played."""
