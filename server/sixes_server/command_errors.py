"""What ends a `sixes-server` command with one sentence, and no traceback."""

from sixes_protocol.children import FailureCause


class CommandError(Exception):
    """The command cannot be carried out. The text gives the cause and the way out."""

    def __init__(self, message: str, cause: FailureCause = "other") -> None:
        super().__init__(message)
        self.cause = cause


# The log shows the same warning only now and then, unless it is given this as its `extra`.
EVERY_TIME = {"every_time": True}
