"""The requests about who a player is."""
