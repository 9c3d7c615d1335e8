"""What a runtime tells the core."""

from msgspec import Struct
from msgspec.structs import force_setattr

from sixes_client.core.address import Address, Found
from sixes_client.core.fairness import Pledge
from sixes_client.core.intents import Intent
from sixes_protocol import events
from sixes_protocol.saved_game import SavedGame
from sixes_protocol.text import clean


class Report(Struct, frozen=True):
    pass


class Launched(Report, frozen=True):
    """The first report: what the command line asked for, or a game to replay, or else home."""

    destination: Intent | SavedGame | None = None


class Tick(Report, frozen=True):
    """The deadline has come."""


class Received(Report, frozen=True):
    """A message from the server. All its text is made safe here, so nothing later has to."""

    event: events.AnyEvent
    re: int | None = None  # The id of the request that it answers.

    def __post_init__(self) -> None:
        _cleaned(self.event)


def _cleaned(part: object) -> object:
    if isinstance(part, str):
        return clean(part)
    if isinstance(part, list):
        return list(map(_cleaned, part))
    if isinstance(part, Struct):
        for name in part.__struct_fields__:
            force_setattr(part, name, _cleaned(getattr(part, name)))
    return part


class PledgesLoaded(Report, frozen=True):
    pledges: dict[str, Pledge]


class Disconnected(Report, frozen=True):
    retry_at: float
    refusal: events.Error | None = None  # The server's reason, if it turned the last try away.


class PlayerRefused(Report, frozen=True):
    """The server will not let this device be the player that it asked for. Nothing has changed."""

    complaint: str


class PasswordWanted(Report, frozen=True):
    complaint: str  # It is about the last password that was tried.


class KeyChanged(Report, frozen=True):
    """A password was about to go to a known address whose key has changed."""


class ServerStarted(Report, frozen=True):
    addresses: list[Address]  # Friends can use these, and the likeliest is first.
    ssh_port: int | None
    unfinished: bool
    web_port_taken: int | None = None
    left_at: str | None = None  # It had been left running, from this code or (empty) its lobby.
    password: str | None = None  # It was remembered from last time.


class ServersFound(Report, frozen=True):
    nearby: list[Found]
    used: list[Found]  # The latest comes first.
    has_hosted_game: bool = False  # The player's hosting server has a game to go back to.


class HomeRead(Report, frozen=True):
    unfinished: list[events.UnfinishedGame]
    daily: events.DailyResults | None
    is_read: bool = True


class Copied(Report, frozen=True):
    """The marks of the games that have been copied home from this server."""

    marks: set[str]


class Imported(Report, frozen=True):
    problems: list[str]


class StatusMessage(Report, frozen=True):
    """Something for the player to read, such as where a file went."""

    text: str


class GameHeld(Report, frozen=True):
    """A remote user has no files here, so the gateway holds their saved game for them to fetch."""

    command: str


class SessionFailed(Report, frozen=True):
    why: str


class GatewayClosing(Report, frozen=True):
    """The gateway is closing, and a remote user's client cannot outlast it."""


class Stop(Report, frozen=True):
    """End now, asking nothing: a signal has come, or the terminal has gone."""

    window_closed: bool = False


AnyReport = (
    Launched | StatusMessage | Stop | GatewayClosing | ServersFound | HomeRead
    | Tick | Received | PledgesLoaded | Disconnected | PlayerRefused
    | PasswordWanted | KeyChanged | ServerStarted | GameHeld | SessionFailed | Copied | Imported
)  # fmt: skip
