"""What the journal is handed to store, and what it gives back after a restart."""

from msgspec import Struct, field

from sixes_protocol.cards import Card
from sixes_protocol.events import Challenge, Entrant, GameOver, MadeFor, News, PastChoice
from sixes_protocol.events import Deal as Proof
from sixes_protocol.options import Level, TableOptions
from sixes_protocol.rules import Rules
from sixes_protocol.values import Preferences
from sixes_server.accuracy import Accuracy
from sixes_server.engine.replaying import Deal
from sixes_server.played_round import PlayedRound

LOBBY = ""  # The room of those who are at no table. Any other room is a table's code.


class Daily(Struct, frozen=True):
    """One try at a daily challenge."""

    date: str
    secrets: list[str]  # Each round is dealt from one.
    par: int
    again: bool
    on_the_day: bool  # It was begun on its own date, and so counts toward a streak.


class Setup(TableOptions, frozen=True, kw_only=True):
    """A table's options, and what it was opened for."""

    lesson: bool
    origin: str  # The creator's address, for the limit on tables.
    tournament: str | None = None  # The code of the tournament that the table is part of.
    daily: Daily | None = None


class SavedSeat(Struct, frozen=True):
    name: str
    player: int | None
    level: Level
    contribution: str | None
    asked_for: str | None = None
    script: bool = False
    ready: bool = False
    first_round: int | None = 1
    trusted: list[int] | None = None  # Who may give the seat away, while its player is offline.


class SavedSpectator(Struct, frozen=True):
    name: str
    player: int
    promised: int | None
    asked_for: str | None


class Score(Struct, frozen=True):
    """One player's games at one table."""

    name: str
    games: int = 0
    wins: int = 0
    chips: int = 0


class SavedQueue(Struct, frozen=True):
    waiting: list[int] = []
    wishes: dict[int, bool] = {}
    played: list[int] = []


class SeatTally(Struct, frozen=True, array_like=True):
    pots: int = 0
    won: int = 0
    paid: int = 0
    # It is that of the seat's person, since they sat down.
    accuracy: Accuracy = field(default_factory=Accuracy)
    own_cards: int = 0  # The seat's person played this many cards.
    stand_in_cards: int = 0  # A bot played this many for them.


class SavedTally(Struct, frozen=True):
    rounds: int  # This many rounds have been counted.
    seats: list[SeatTally]
    set_aside: list[int]  # These moves of the round in play are not to be judged.
    marks: list[list[bool]] | None = None  # They are kept only in a daily challenge.
    unjudged: list[PlayedRound] = []


class LastGame(Struct, frozen=True):
    game: int
    round: int
    deal: Proof | None


class PlayerMade(Struct, frozen=True):
    player: int
    token_hash: str
    read: int  # Nothing up to this number is news to them.


class PlayerSeen(Struct, frozen=True):
    player: int
    name: str
    script: bool = False


class PlayerPrefers(Struct, frozen=True):
    player: int
    preferences: Preferences


class MoveCodeGiven(Struct, frozen=True):
    player: int
    code_hash: str


class DeviceChanged(Struct, frozen=True):
    """This token becomes the player's only one, and their move code is used up."""

    player: int
    token_hash: str
    undoable: bool = True  # The device that they leave may take them back.


class PlayerParked(Struct, frozen=True):
    """This token is about to be another player's, and keeps a way back to this one."""

    player: int
    token_hash: str


class PlayerUnparked(Struct, frozen=True):
    player: int
    token_hash: str


class TokenReplaced(Struct, frozen=True):
    old_hash: str
    token_hash: str


class MuteSet(Struct, frozen=True):
    player: int
    target: int
    muted: bool


class PlayersMerged(Struct, frozen=True):
    keep: int
    other: int


class PlayerForgotten(Struct, frozen=True):
    player: int
    keep_id: bool  # Their token then comes back as the same id, with no name or record.


class LineSaid(Struct, frozen=True):
    number: int
    room: str
    player: int
    name: str
    text: str
    key: str | None


class NewsKept(Struct, frozen=True):
    player: int | None  # None is everyone.
    news: News
    about: int | None = None  # The player whom it names, so that it goes when they are forgotten.


class NewsRead(Struct, frozen=True):
    player: int
    number: int


class RoomEntered(Struct, frozen=True):
    player: int
    room: str
    since: int  # They hear the room's lines that come after this number.


class BanSet(Struct, frozen=True):
    who: str  # It is a player or an address.
    label: str | None  # This is what the owner typed. None lifts the ban.


class TableSet(Struct, frozen=True):
    code: str
    setup: Setup
    seats: list[SavedSeat | None]
    owner: int | None
    on_break: bool
    turn: int
    game: int | None
    secret: str  # The next deal is made from this.
    hands_seen: dict[int, int] = {}
    kicked: list[int] = []
    maker: int | None = None
    rightful_owner: int | None = None
    tonight: dict[int, Score] = {}
    queue: SavedQueue = field(default_factory=SavedQueue)
    last_game: LastGame | None = None
    # A game in play has one, unless a release without tallies began it.
    tally: SavedTally | None = None
    spectators: list[SavedSpectator] = []
    invited: list[int] = []
    chat_since: int = 0  # Earlier lines under this code were said at another table.


class TableClosed(Struct, frozen=True):
    code: str


class TournamentSet(Struct, frozen=True):
    code: str
    setup: Setup  # Its tables are opened with this.
    games: int
    begun: int
    over: bool
    organiser: int  # It is 0 once they have deleted their record.
    organiser_present: bool
    organiser_name: str
    tables: dict[str, bool]  # These are this game's tables, each with whether it is still playing.
    removed: list[int]
    followers: dict[int, str] = {}  # Each player's name, by id.
    invited: list[int] = []
    held: bool = False
    results_kept: bool = False
    tonight: dict[int, Score] = {}


class GameScore(Struct, frozen=True):
    """What one game of a tournament gave an entrant."""

    game: int
    points: float
    chips: int
    stood_in: bool


class EntrantSet(Struct, frozen=True):
    tournament: str
    player: int
    name: str
    points: float
    chips: int
    games: int
    sat_at: dict[int, str]  # It has a table's code for each game that they began.
    playing: bool
    withdrawn: bool
    present: bool  # They are still told of the tournament.
    address: str = ""
    attended: bool = True
    stood_in: int = 0
    latest: GameScore | None = None


class EntrantRemoved(Struct, frozen=True):
    tournament: str
    player: int


class TournamentClosed(Struct, frozen=True):
    code: str


class ResultsKept(Struct, frozen=True):
    """A tournament's final standings. Each row has its player's id."""

    code: str
    organiser: int
    standings: list[Entrant]


class GameBegun(Struct, frozen=True):
    game: int
    code: str
    rules: Rules
    private: bool


class RoundDealt(Struct, frozen=True):
    round: int
    game: int
    deal: Deal
    turn: int


class MoveMade(Struct, frozen=True, gc=False):
    round: int
    card: Card | None
    by_bot: bool
    turn: int
    made_for: MadeFor | None = None


class Attended(Struct, frozen=True):
    game: int
    player: int
    seat: int | None
    round: int


class SeatLeft(Struct, frozen=True):
    game: int
    player: int
    round: int


class SeatGiven(Struct, frozen=True):
    """The game so far, in that seat, becomes the other player's."""

    game: int
    player: int
    to: int


class RoundWon(Struct, frozen=True):
    game: int
    player: int


class ChoicesJudged(Struct, frozen=True):
    """The judged choices of one player, for one spell in a seat."""

    game: int
    player: int
    accuracy: Accuracy


class MistakesLeft(Struct, frozen=True):
    """A player's mistakes in one game that they have yet to get right in practice."""

    game: int
    player: int
    mistakes: list[PastChoice]


class ChallengeFinished(Struct, frozen=True):
    player: int
    challenge: Challenge
    on_the_day: bool


class GameSetAside(Struct, frozen=True):
    """A game against bots whose table has closed, and that its player can take up again."""

    player: int
    table: TableSet


class GameTakenUp(Struct, frozen=True):
    game: int


class GameClosed(Struct, frozen=True):
    game: int
    result: GameOver | None  # It is None if the game was abandoned.
    places: dict[int, int] = {}


class GameCounted(Struct, frozen=True):
    """A closed game goes into the standings of everyone who had a seat in it."""

    game: int


Fact = (
    PlayerPrefers
    | MoveCodeGiven
    | PlayerMade
    | DeviceChanged
    | PlayerParked
    | PlayerUnparked
    | TokenReplaced
    | MuteSet
    | PlayersMerged
    | LineSaid
    | NewsKept
    | NewsRead
    | RoomEntered
    | PlayerForgotten
    | BanSet
    | Attended
    | SeatLeft
    | SeatGiven
    | RoundWon
    | ChoicesJudged
    | MistakesLeft
    | ChallengeFinished
    | GameSetAside
    | GameTakenUp
    | PlayerSeen
    | TableSet
    | TableClosed
    | TournamentSet
    | EntrantSet
    | EntrantRemoved
    | TournamentClosed
    | ResultsKept
    | GameBegun
    | RoundDealt
    | MoveMade
    | GameClosed
    | GameCounted
)


class GameSoFar(Struct, frozen=True):
    """What it takes to carry a game on: its last round, and the chips after each earlier one."""

    dealt: RoundDealt
    moves: list[Card | None]
    by_people: set[int]  # No bot made these moves.
    made_for: dict[int, MadeFor]
    history: list[list[int]]
    result: GameOver | None


class LiveTable(Struct, frozen=True):
    table: TableSet
    game: GameSoFar | None
    idle_seconds: float


class LiveTournament(Struct, frozen=True):
    tournament: TournamentSet
    entrants: list[EntrantSet]
    idle_seconds: float
