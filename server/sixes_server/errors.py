"""What ends a `sixes-server` command with one sentence, and no traceback."""


class CommandError(Exception):
    """The command cannot be carried out. The text gives the cause and the way out."""


class PortTaken(CommandError):
    """Another program is listening there."""
