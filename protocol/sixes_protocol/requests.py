"""What a client may send. Docstrings and fields' comments go into docs/reference/messages.md."""

from typing import Annotated

from msgspec import Meta, Struct

from sixes_protocol.cards import Card
from sixes_protocol.events import PastChoice
from sixes_protocol.ideas import Idea
from sixes_protocol.options import Level, OptionChanges, TableOptions, changed_fields
from sixes_protocol.values import Hex, Moment, Number, PlayerId, Preferences, Seat, Seconds, Word

PROTOCOL = 1
PORT = 6606
SSH_PORT = 6622
WEB_PORT = 6680
SERVICE = "_sixes._tcp.local."
SHORTEST_TOKEN = 32
MOST_SKIPPED = 200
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
    """A connection's first request. Answer: `welcome`, then any `table` and `tournament`."""

    protocol: int  # It is 1.
    name: str
    token: Token | None = None
    password: str | None = None
    via: Via | None = None  # Only the server's own gateways send it.
    bot: bool = False  # A script plays, and not a person.
    screen: bool = False  # The client is a display, which only watches.
    catch_up: bool = False  # The client wants `news`, and whatever its player has missed.
    move_code: str | None = None  # A token that is new becomes this code's player.
    ask: bool = False  # Where the token could be more than one player, `choose` is wanted.
    player: PlayerId | None = None  # The token becomes this one of its `others`.
    old_token: Token | None = None  # A token that is new replaces this one.
    no_resume: bool = False  # A game that was set aside is left so, and not taken up.


class List(Request, frozen=True, tag="list"):
    """Answer: `tables`, from after the code in `after`."""

    after: str = ""


class Create(Request, TableOptions, frozen=True, tag="create"):
    """Answer: `table`, with the sender as host in seat 0."""


class Configure(Request, OptionChanges, frozen=True, tag="configure"):
    """Host only, between games. What is left out stays, inside `rules` too. Answer: `table`."""

    def __post_init__(self) -> None:
        TableOptions(**changed_fields(TableOptions(), self))  # This raises at a wrong value.


class Ready(Request, frozen=True, tag="ready"):
    """From a seat, or whoever takes one next, between games. Answer: `table`."""

    ready: bool


class HandOver(Request, frozen=True, tag="hand_over"):
    """Host only. Gives the table to a person who is online in a seat. Answer: `table`."""

    name: str


class Queue(Request, frozen=True, tag="queue"):
    """A spectator waits for a seat, or stops waiting. Answer: `table`."""

    queue: bool


class CreateTournament(Request, TableOptions, frozen=True, tag="create_tournament"):
    """Answer: `tournament`. The organiser must still `enter`. `take_turns` is ignored."""

    games: GameCount = DEFAULT_GAMES


class MakeTournament(Request, frozen=True, tag="make_tournament"):
    """Host only, between games. The table becomes one. Answer: `left`, then `tournament`."""

    games: GameCount = DEFAULT_GAMES


class Enter(Request, frozen=True, tag="enter"):
    """Enters the tournament with that code. Answer: `tournament`."""

    tournament: str


class Withdraw(Request, frozen=True, tag="withdraw"):
    """Answer: `tournament`, after `left` if the sender had a seat. An organiser stays one."""


class NextGame(Request, frozen=True, tag="next_game"):
    """Organiser only, while no game runs. Every entrant gets `table`, `dealt` and `turn`."""


class RemoveEntrant(Request, frozen=True, tag="remove_entrant"):
    """Organiser only. That player gets `left`, and cannot enter again. Answer: `tournament`."""

    name: str


class EndTournament(Request, frozen=True, tag="end_tournament"):
    """Organiser only. A game that any table is playing counts for nobody. Answer: `tournament`."""


class Announce(Request, frozen=True, tag="announce"):
    """Organiser only. All in the tournament or at its tables get `chat`, or else `lobby_chat`."""

    text: str


class Hold(Request, frozen=True, tag="hold"):
    """Organiser only. While held, the next game does not start by itself. Answer: `tournament`."""

    hold: bool


class StandIn(Request, frozen=True, tag="stand_in"):
    """Organiser only. That entrant is `away` until they move or end it. Answer: `tournament`."""

    name: str


class ConfigureTournament(Request, OptionChanges, frozen=True, tag="configure_tournament"):
    """Organiser only, while no game runs. What is left out stays. Answer: `tournament`.

    `private` and `take_turns` cannot change.
    """

    games: GameCount | None = None

    def __post_init__(self) -> None:
        TableOptions(**changed_fields(TableOptions(), self))  # This raises at a wrong value.


class Results(Request, frozen=True, tag="results"):
    """Answer: `results`, of a tournament that the sender entered or organised."""

    id: Number = 0  # With no `number`, this is the tournament's number as well as the request's.
    number: Number = 0  # The `id` that `games` gives the tournament.


class Who(Request, frozen=True, tag="who"):
    """Answer: `who`. Nobody is told of arrivals, so ask again."""

    after: str = ""  # The list begins after this name.
    chat: bool = False  # The lobby's last lines are wanted too.


class LobbyChat(Request, frozen=True, tag="lobby_chat"):
    """Not at a table. Everyone who is at no table gets `lobby_chat`."""

    text: str


class Invite(Request, frozen=True, tag="invite"):
    """Invites anyone online, who gets `invited`. Answer: `invite_sent`."""

    name: str


class Lesson(Request, frozen=True, tag="lesson"):
    """Answer: `table`, and one private round on the server's fixed deal."""


class Daily(Request, frozen=True, tag="daily"):
    """Starts the daily challenge. Answer: `table`, `dealt` and `turn`."""

    date: Word | None = None  # YYYY-MM-DD. None is today, by the server's calendar.
    pace: Seconds = TableOptions().pace
    unless_done: bool = False  # Someone who has finished it gets `daily_results` instead.
    set_aside: bool = False  # An unfinished game is kept, if nobody else is playing it.


class DailyResults(Request, frozen=True, tag="daily_results"):
    """Answer: `daily_results`."""

    date: Word | None = None


class Practise(Request, frozen=True, tag="practise"):
    """Answer: `position`, with the sender's next mistake or else a fresh position."""

    after: PastChoice | None = None  # The last mistake that was shown, so that they take turns.
    idea: Idea | None = None  # Only a position about this is wanted.
    skipped: Annotated[list[PastChoice], Meta(max_length=MOST_SKIPPED)] = []  # These are not.


class Ideas(Request, frozen=True, tag="ideas"):
    """Answer: `ideas`, with what the sender missed in their last 20 games."""


class Solved(Request, frozen=True, tag="solved"):
    """That mistake is not shown again. No answer."""

    mistake: PastChoice


class Join(Request, frozen=True, tag="join"):
    """Answer: `table`. In mid-game the sender watches, and takes a bot's seat at the next deal."""

    table: str
    seat: Seat | None = None


class Watch(Request, frozen=True, tag="watch"):
    """Answer: `table`."""

    table: str


class Leave(Request, frozen=True, tag="leave"):
    """Answer: `left`."""

    set_aside: bool = False  # A seat in mid-game is kept, if nobody else is online in one.


class Unfinished(Request, frozen=True, tag="unfinished"):
    """Answer: `unfinished`."""


class AddBot(Request, frozen=True, tag="add_bot"):
    """Host only. Answer: `table`."""

    level: Level | None = None


class RemoveBot(Request, frozen=True, tag="remove_bot"):
    """Host only, not during a game. Answer: `table`."""

    seat: Seat


class Kick(Request, frozen=True, tag="kick"):
    """Host only. That player gets `left`, and cannot return, even after a restart."""

    name: str


class GiveSeat(Request, frozen=True, tag="give_seat"):
    """Host only. The newcomer who was granted `name` gets `you`, then everyone gets `table`."""

    name: str


class Contribute(Request, frozen=True, tag="contribute"):
    """Adds random bytes to the next deal. Answer: `contributed`."""

    commitment: Hex
    contribution: Hex


class Start(Request, frozen=True, tag="start"):
    """Host only. Starts a game or a rematch, with bots in the empty seats.

    Answer: `table`, `dealt` and `turn`.
    """


class Play(Request, frozen=True, tag="play"):
    """Answer: `played`."""

    turn: int
    card: Card


class Pass(Request, frozen=True, tag="pass"):
    """Answer: `passed`."""

    turn: int


class Pause(Request, frozen=True, tag="pause"):
    """Host only. Answer: `status`."""


class Resume(Request, frozen=True, tag="resume"):
    """Host only. Ends a break, or a pause for absent players. Answer: `table`."""


class Pace(Request, frozen=True, tag="pace"):
    """Host only, at any time. Sets the seconds that a bot takes. Answer: `table`."""

    pace: Seconds


class Away(Request, frozen=True, tag="away"):
    """True lets a bot stand in, and false or a move ends that. Answer: `table`."""

    away: bool


class Sync(Request, frozen=True, tag="sync"):
    """Answer: `table` or, at no table, `tournament`."""


class Chat(Request, frozen=True, tag="chat"):
    """Answer: `chat`."""

    text: str


class Say(Request, frozen=True, tag="say"):
    """A chat line that can be sent again, under the same key, until it is accepted.

    Answer: `chat` or `lobby_chat`, and `accepted`. A key that is known gets `accepted` alone.
    """

    key: Word
    text: str
    table: Word | None = None  # Where it is meant to be heard. None is the lobby.


class Read(Request, frozen=True, tag="read"):
    """Chat and notifications up to this number were seen, and are not sent again. No answer."""

    number: Number


class Mute(Request, frozen=True, tag="mute"):
    """Answer: `muted`. The server still sends that player's lines, for the client to hide."""

    player: PlayerId
    muted: bool


class Hint(Request, frozen=True, tag="hint"):
    """On the sender's turn. Answer: `hint`."""


class Review(Request, frozen=True, tag="review"):
    """Answer: `review`, of a finished round at this table or of a finished game."""

    game: Number
    round: Number
    costliest: bool = False  # The round of the sender's worst mistake is wanted, if they made one.


class Games(Request, frozen=True, tag="games"):
    """Answer: `games`, from before the game whose number is in `before`."""

    before: Number | None = None
    every: bool = False  # The lesson is wanted too, and games that were cut short or not played.


class Fetch(Request, frozen=True, tag="fetch"):
    """Answer: `fetched`. `after` is how many rounds to skip."""

    game: Number
    after: Number = 0
    every: bool = False  # A game that was given up will do, if the sender was there.


class Standings(Request, frozen=True, tag="standings"):
    """Answer: `standings`, of the games that ended in a period. Times are whole Unix seconds."""

    since: Moment | None = None
    until: Moment | None = None  # With `since` alone, the period ends now.
    skip: Number | None = None  # Each list begins after so many, and the asker is not added to it.


class Rename(Request, frozen=True, tag="rename"):
    """Answer: `you`. At a table, everyone there also gets `table`."""

    name: str
    at_table: bool = False  # Without it, someone who is at a table is refused.


class Prefer(Request, frozen=True, tag="prefer"):
    """Stores preferences, which come back in `welcome`. No answer."""

    preferences: Preferences


class TransferCode(Request, frozen=True, tag="move_code"):
    """Answer: `move_code`, with a transfer code that replaces any earlier one."""


class CheckCode(Request, frozen=True, tag="check_code"):
    """Asks whose a transfer code is, without using it up. Answer: `code_owner`."""

    code: str


class Claim(Request, frozen=True, tag="claim"):
    """Uses a transfer code. Answer: `you`, then any `table`."""

    code: str
    merge: bool = False  # The sender's own record is joined to that player's.
    keep: bool = False  # The sender's own player stays in their place, as one of its `others`.


class Forget(Request, frozen=True, tag="forget"):
    """Not at a table. Deletes the player. Answer: `forgotten`, and the connection closes."""


class TakeIn(Request, frozen=True, tag="take_in"):
    """To a home server only, which takes in the games in its inbox. Answer: `taken_in`."""

    is_named: bool = False  # The user chose their name, so another's export is a friend's.


class Void(Request, frozen=True, tag="void"):
    """To a home server only. The game counts for nobody, or counts again. No answer."""

    game: Number
    void: bool


class SamePerson(Request, frozen=True, tag="same_person"):
    """To a home server only. `other` becomes a name of `name`, or its own if they are equal."""

    name: str
    other: str


class Ping(Request, frozen=True, tag="ping"):
    """Answer: `pong`."""


class Pong(Request, frozen=True, tag="pong"):
    """The reply to the server's `ping`. No answer."""
