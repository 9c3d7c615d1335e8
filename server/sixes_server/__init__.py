"""`sixes-server`: lobbies and the authoritative engine. Only `simulation` is public."""
