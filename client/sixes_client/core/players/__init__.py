"""Who the player is at a server: signing in, their settings, and changing device."""
