class UserError(Exception):
    """Ends a visit or a command. Its text is for the player: the cause, and the way out."""
