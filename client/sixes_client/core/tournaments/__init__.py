"""Being in a tournament, or following one. Its games are played at ordinary tables."""
