"""What the core wants done. A runtime carries out those that it can, and answers in `reports`."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sixes_client.core.address import Address
from sixes_client.core.fairness import Pledge
from sixes_client.core.preferences import Preferences
from sixes_protocol.requests import Request
from sixes_protocol.saved_game import SavedGame

ServerKind = Literal["home", "host"]


class Effect(Struct, frozen=True):
    pass


# Every runtime has these.


class Connect(Effect, frozen=True):
    """Connect to a server, and come back after any break.

    It is sent again once a question has been answered, and replaces any connection that is open.
    """

    address: Address | None  # None is the runtime's own server.
    name: str
    usual_name: bool  # The name was not given for this run alone.
    password: str | None
    script: bool
    trust_new_key: bool
    # These three are as in `hello`.
    transfer_code: str | None = None
    player: int | None = None
    ask: bool = True

    def once_signed_in(self) -> "Connect":
        """Return the same for coming back, which must never change who the player is."""
        return replace(self, transfer_code=None, player=None, ask=True)


class Send(Effect, frozen=True):
    request: Request
    id: int


class Disconnect(Effect, frozen=True):
    """End the session's connection, and any server that was started for it."""


class SaveGame(Effect, frozen=True):
    game: SavedGame


class SaveFile(Effect, frozen=True):
    stem: str
    suffix: str
    content: bytes


class RememberName(Effect, frozen=True):
    """The player has a new name here, which is the one to ask for from now on."""

    name: str
    moved: bool  # It came with a transfer code, and was not chosen on this device.


# Only an installed client has these.


class StartServer(Effect, frozen=True):
    kind: ServerKind
    name: str


class MarkUnfinished(Effect, frozen=True):
    """Note whether the server that is hosted has a game to come back to."""

    unfinished: bool


class LeaveRunning(Effect, frozen=True):
    """Let the server that was started outlive this session, and this program."""

    code: str  # The host comes back to this table or tournament.


class KeepCopies(Effect, frozen=True):
    """Put games that were played at this server in the home's inbox."""

    games: list[SavedGame]
    marks: list[str]  # They come back in `Copied`.


class Import(Effect, frozen=True):
    """Check a file, and put its games in the home's inbox."""

    path: str


class ReadHome(Effect, frozen=True):
    """Ask the home server for what the home screen shows."""


class LookForServers(Effect, frozen=True):
    looking: bool


class SavePreferences(Effect, frozen=True):
    preferences: Preferences


class RememberServer(Effect, frozen=True):
    """Remember a server that has let the player in, to offer it again."""

    name: str
    needs_password: bool


class RememberSeat(Effect, frozen=True):
    table: str | None
    pledges: dict[str, Pledge]


class ForgetToken(Effect, frozen=True):
    pass
