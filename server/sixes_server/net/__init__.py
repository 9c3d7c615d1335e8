"""From sockets to the lobby and back."""
