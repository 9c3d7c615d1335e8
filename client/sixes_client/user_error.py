class UserError(Exception):
    """A fault that ends a visit or a command.

    Its text gives the player the cause and the way out.
    """
