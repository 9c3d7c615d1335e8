"""What a client may send. docs/protocol.md describes each message."""

from typing import Annotated

from msgspec import Meta, Struct

from sixes_protocol.cards import Card
from sixes_protocol.events import PastChoice
from sixes_protocol.options import Level, OptionChanges, TableOptions, changed_fields
from sixes_protocol.values import Hex, Moment, Number, PlayerId, Preferences, Seat, Seconds, Word

PROTOCOL = 1
PORT = 6606
SSH_PORT = 6622
WEB_PORT = 6680
SERVICE = "_sixes._tcp.local."
SHORTEST_TOKEN = 32
NEW_PLAYER = 0  # In `hello`, this stands for a player who is yet to be made.

Token = Annotated[str, Meta(min_length=SHORTEST_TOKEN)]

# A tournament has this many games.
DEFAULT_GAMES = 3
MOST_GAMES = 20
GameCount = Annotated[int, Meta(ge=1, le=MOST_GAMES)]


class Request(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class Via(Struct, frozen=True):
    """How a gateway vouches for a remote user's address."""

    secret: str
    address: str


class Hello(Request, frozen=True, tag="hello"):
    protocol: int
    name: str
    token: Token | None = None
    password: str | None = None
    via: Via | None = None
    bot: bool = False  # A script plays, and not a person.
    screen: bool = False  # The client is a display, which only watches.
    catch_up: bool = False  # The client wants `news`, and whatever its player has missed.
    move_code: str | None = None  # A token that is new becomes this code's player.
    ask: bool = False  # Where the token could be more than one player, `choose` is wanted.
    player: PlayerId | None = None  # The token becomes this one of its `others`.
    old_token: Token | None = None  # A token that is new replaces this one.
    no_daily: bool = False  # A challenge that the player is at is set aside.


class List(Request, frozen=True, tag="list"):
    after: str = ""


class Create(Request, TableOptions, frozen=True, tag="create"):
    pass


class Configure(Request, OptionChanges, frozen=True, tag="configure"):
    """A change to a table's options. What is left out stays as it is."""

    def __post_init__(self) -> None:
        TableOptions(**changed_fields(TableOptions(), self))  # This raises at a wrong value.


class Ready(Request, frozen=True, tag="ready"):
    ready: bool


class HandOver(Request, frozen=True, tag="hand_over"):
    name: str


class Queue(Request, frozen=True, tag="queue"):
    queue: bool


class CreateTournament(Request, TableOptions, frozen=True, tag="create_tournament"):
    games: GameCount = DEFAULT_GAMES


class MakeTournament(Request, frozen=True, tag="make_tournament"):
    games: GameCount = DEFAULT_GAMES


class Enter(Request, frozen=True, tag="enter"):
    tournament: str


class Withdraw(Request, frozen=True, tag="withdraw"):
    pass


class NextGame(Request, frozen=True, tag="next_game"):
    pass


class RemoveEntrant(Request, frozen=True, tag="remove_entrant"):
    name: str


class EndTournament(Request, frozen=True, tag="end_tournament"):
    pass


class Announce(Request, frozen=True, tag="announce"):
    text: str


class Hold(Request, frozen=True, tag="hold"):
    """A hold on a tournament's next game, which then does not start by itself."""

    hold: bool


class StandIn(Request, frozen=True, tag="stand_in"):
    name: str


class ConfigureTournament(Request, OptionChanges, frozen=True, tag="configure_tournament"):
    """A change to a tournament's options. What is left out stays as it is."""

    games: GameCount | None = None

    def __post_init__(self) -> None:
        TableOptions(**changed_fields(TableOptions(), self))  # This raises at a wrong value.


class Results(Request, frozen=True, tag="results"):
    id: Number = 0  # With no `number`, this is the tournament's number as well as the request's.
    number: Number = 0


class Who(Request, frozen=True, tag="who"):
    after: str = ""  # The list begins after this name.
    chat: bool = False


class LobbyChat(Request, frozen=True, tag="lobby_chat"):
    text: str


class Invite(Request, frozen=True, tag="invite"):
    name: str


class Lesson(Request, frozen=True, tag="lesson"):
    pass


class Daily(Request, frozen=True, tag="daily"):
    date: Word | None = None  # None is today, by the server's calendar.
    pace: Seconds = TableOptions().pace
    unless_done: bool = False  # Someone who has finished it gets `daily_results` instead.
    set_aside: bool = False  # A game against bots alone is kept for the sender's next session.


class DailyResults(Request, frozen=True, tag="daily_results"):
    date: Word | None = None


class Practise(Request, frozen=True, tag="practise"):
    after: PastChoice | None = None  # The last mistake that was shown, so that they take turns.


class Solved(Request, frozen=True, tag="solved"):
    mistake: PastChoice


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
    pace: Seconds


class Away(Request, frozen=True, tag="away"):
    away: bool


class Sync(Request, frozen=True, tag="sync"):
    pass


class Chat(Request, frozen=True, tag="chat"):
    text: str


class Say(Request, frozen=True, tag="say"):
    """A chat line that can be sent again, under the same key, until it is accepted."""

    key: Word
    text: str
    table: Word | None = None  # Where it is meant to be heard. None is the lobby.


class Read(Request, frozen=True, tag="read"):
    """The player has seen all chat and notifications up to this number."""

    number: Number


class Mute(Request, frozen=True, tag="mute"):
    player: PlayerId
    muted: bool


class Hint(Request, frozen=True, tag="hint"):
    pass


class Review(Request, frozen=True, tag="review"):
    game: Number
    round: Number
    costliest: bool = False  # The round of the sender's worst mistake is wanted, if they made one.


class Games(Request, frozen=True, tag="games"):
    before: Number | None = None


class Fetch(Request, frozen=True, tag="fetch"):
    game: Number
    after: Number = 0


class Standings(Request, frozen=True, tag="standings"):
    since: Moment | None = None


class Rename(Request, frozen=True, tag="rename"):
    name: str
    at_table: bool = False  # Without it, someone who is at a table is refused.


class Prefer(Request, frozen=True, tag="prefer"):
    preferences: Preferences


class TransferCode(Request, frozen=True, tag="move_code"):
    pass


class CheckCode(Request, frozen=True, tag="check_code"):
    """A question about whose a transfer code is, which does not use the code up."""

    code: str


class Claim(Request, frozen=True, tag="claim"):
    code: str
    merge: bool = False  # The sender's own record is joined to that player's.
    keep: bool = False  # The sender's own player stays in their place, as one of its `others`.


class Forget(Request, frozen=True, tag="forget"):
    pass


class Ping(Request, frozen=True, tag="ping"):
    pass


class Pong(Request, frozen=True, tag="pong"):
    pass
