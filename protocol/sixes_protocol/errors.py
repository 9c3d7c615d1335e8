"""The two ways in which the other side can be wrong."""

from enum import StrEnum
from typing import Literal

# What is wrong with a server's storage. Later releases may add to these.
StorageCause = Literal["full", "locked", "read_only", "no_access", "io", "damaged"]


class Code(StrEnum):
    """Why a request was refused. Where several fit, the server sends the earliest."""

    BAD_FRAME = "bad_frame"
    BAD_MESSAGE = "bad_message"
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    WRONG_PASSWORD = "wrong_password"
    NO_SUCH_TABLE = "no_such_table"
    TABLE_FULL = "table_full"
    NOT_HOST = "not_host"
    NOT_YOUR_TURN = "not_your_turn"
    STALE_TURN = "stale_turn"
    NOT_IN_HAND = "not_in_hand"
    ILLEGAL_CARD = "illegal_card"
    MUST_PLAY = "must_play"
    TOO_FAST = "too_fast"
    SERVER_FULL = "server_full"
    REPLACED = "replaced"
    ALREADY_SEATED = "already_seated"
    NOT_NOW = "not_now"
    PAUSED = "paused"
    CANNOT_SAVE = "cannot_save"
    TLS_REQUIRED = "tls_required"
    TOO_SLOW = "too_slow"
    NO_SUCH_PLAYER = "no_such_player"
    NO_SUCH_GAME = "no_such_game"
    NO_HINTS = "no_hints"
    STALE_COMMITMENT = "stale_commitment"
    KICKED = "kicked"
    BANNED = "banned"
    CANNOT_READ = "cannot_read"
    NOT_STORED = "not_stored"


# The first is for `kicked`, and the rest tell apart the reasons for `not_now`.
Cause = Literal["owner", "challenge", "lesson", "future", "too_few", "other_window"]


class Refusal(Exception):
    """A request that cannot be granted. Nothing has changed."""

    def __init__(self, code: Code, message: str, cause: StorageCause | Cause | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.cause = cause


class InvalidGameData(Exception):
    """A server or a saved game says something that cannot be true."""
