"""What a client may send. docs/protocol.md describes each message."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sixes_protocol.cards import Card
from sixes_protocol.rules import STANDARD, Rules
from sixes_protocol.values import Hex, Moment, Number, Preferences, Seat

PROTOCOL = 1
PORT = 6606
SSH_PORT = 6622
SERVICE = "_sixes._tcp.local."
SHORTEST_TOKEN = 32
MOVE_CODE_LETTERS = 8

Level = Literal["easy", "steady", "expert"]
DEFAULT_LEVEL: Level = "steady"
DEFAULT_GAMES, MOST_GAMES = 3, 20  # in a tournament
GameCount = Annotated[int, Meta(ge=1, le=MOST_GAMES)]


class Request(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Via(Struct, frozen=True):
    """How the SSH door vouches for a visitor's address."""

    secret: str
    address: str


class Hello(Request, frozen=True, tag="hello"):
    protocol: int
    name: str
    token: Annotated[str, Meta(min_length=SHORTEST_TOKEN)] | None = None
    password: str | None = None
    via: Via | None = None
    bot: bool = False  # a script plays, not a person
    screen: bool = False  # a display, which only watches


class List(Request, frozen=True, tag="list"):
    after: str = ""


class Create(Request, frozen=True, tag="create"):
    rules: Rules = STANDARD
    private: bool = False
    turn_seconds: Annotated[float, Meta(ge=0, le=3600)] = 60
    pace: Annotated[float, Meta(ge=0, le=3600)] = 0.8
    bots: Level = DEFAULT_LEVEL
    hints: bool = True
    take_turns: bool = False

    def __post_init__(self) -> None:
        _check_clock(self.turn_seconds)


class Lesson(Request, frozen=True, tag="lesson"):
    pass


class Join(Request, frozen=True, tag="join"):
    table: str
    seat: Seat | None = None


class Watch(Request, frozen=True, tag="watch"):
    table: str


class Leave(Request, frozen=True, tag="leave"):
    pass


class AddBot(Request, frozen=True, tag="add_bot"):
    level: Level | None = None


class RemoveBot(Request, frozen=True, tag="remove_bot"):
    seat: Seat


class Kick(Request, frozen=True, tag="kick"):
    name: str


class GiveSeat(Request, frozen=True, tag="give_seat"):
    name: str


class Contribute(Request, frozen=True, tag="contribute"):
    commitment: Hex
    contribution: Hex


class Start(Request, frozen=True, tag="start"):
    pass


class Play(Request, frozen=True, tag="play"):
    turn: int
    card: Card


class Pass(Request, frozen=True, tag="pass"):
    turn: int


class Pause(Request, frozen=True, tag="pause"):
    pass


class Resume(Request, frozen=True, tag="resume"):
    pass


class Pace(Request, frozen=True, tag="pace"):
    pace: Annotated[float, Meta(ge=0, le=3600)]


class Away(Request, frozen=True, tag="away"):
    away: bool


class Sync(Request, frozen=True, tag="sync"):
    pass


class Chat(Request, frozen=True, tag="chat"):
    text: str


class Hint(Request, frozen=True, tag="hint"):
    pass


class Review(Request, frozen=True, tag="review"):
    game: Number
    round: Number


class Games(Request, frozen=True, tag="games"):
    before: Number | None = None


class Fetch(Request, frozen=True, tag="fetch"):
    game: Number
    after: Number = 0


class Standings(Request, frozen=True, tag="standings"):
    since: Moment | None = None


class Rename(Request, frozen=True, tag="rename"):
    name: str


class Prefer(Request, frozen=True, tag="prefer"):
    preferences: Preferences


class MoveCode(Request, frozen=True, tag="move_code"):
    pass


class Claim(Request, frozen=True, tag="claim"):
    code: str


class Forget(Request, frozen=True, tag="forget"):
    pass


class Ping(Request, frozen=True, tag="ping"):
    pass


class Pong(Request, frozen=True, tag="pong"):
    pass


def _check_clock(turn_seconds: float) -> None:
    if 0 < turn_seconds < 1:
        raise ValueError("`turn_seconds` is 1 to 3600, or 0 for no clock")
