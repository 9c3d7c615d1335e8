"""The two front ends for a terminal, which may be the player's own or one reached by SSH."""
