class UserError(Exception):
    """A fault that ends a session or a command.

    Its text gives the player the cause and the way out.
    """
