"""Getting to a server, being someone there, and coming back after a break."""
