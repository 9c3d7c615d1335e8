"""What ends a `sixes-server` command with one sentence, and no traceback."""

from sixes_protocol.errors import StorageCause


class CommandError(Exception):
    """The command cannot be carried out. The text gives the cause and the way out."""


class PortTaken(CommandError):
    """Another program is listening on the port."""


class StorageFailure(CommandError):
    """A file cannot be read or written."""

    def __init__(self, cause: StorageCause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


# The log shows the same warning only now and then, unless it is given this as its `extra`.
EVERY_TIME = {"every_time": True}
