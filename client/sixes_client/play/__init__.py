"""What the client knows and says about a game, however it is shown. No I/O."""
