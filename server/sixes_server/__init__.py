"""`sixes-server`: lobbies and the authoritative engine. Nothing here is public."""
