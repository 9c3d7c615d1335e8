"""What a server may send. Docstrings and fields' comments go into docs/reference/messages.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from sixes_protocol.cards import Card
from sixes_protocol.exports import Corrected, People
from sixes_protocol.ideas import Idea
from sixes_protocol.options import ShownOptions
from sixes_protocol.rules import MOST_PLAYERS, STANDARD, Rules
from sixes_protocol.saved_game import Challenge as Challenge
from sixes_protocol.saved_game import SavedGame, SavedRound
from sixes_protocol.values import (
    COUNTED,
    Chips,
    Gain,
    Hand,
    Hex,
    Loss,
    Moment,
    Name,
    Names,
    Number,
    Part,
    Phase,
    PlayerId,
    Preferences,
    Seat,
    Seats,
    Seconds,
    Sentence,
    TournamentPhase,
    Word,
    Worths,
)

WEB_URL = r"\Ahttps?://([A-Za-z0-9.-]{1,100}|\[[0-9A-Fa-f:]{2,45}\])(:[0-9]{1,5})?\Z"
TABLES_A_PAGE = 100
PLAYERS_A_PAGE = 200
MOST_ENTRANTS = 200
MOST_TONIGHT = 100
MOST_NETWORKS = 10
MOST_MUTED = 500
MOST_OTHERS = 20
TOURNAMENTS_A_PAGE = 50
ROUNDS_SEARCHED = 200  # A review looks for the costliest choice in a game's last so many.
ROUNDS_OF_HISTORY = 5000  # A game has no longest length, and a frame has.

Host = Annotated[str, Meta(pattern=r"\A[\w.:%-]{1,253}\Z")]  # A machine's name or address.

# Why a bot made a person's move: their clock ran out, or it was standing in for them.
MadeFor = Literal["clock", "away"]
Closing = Literal["closed", "empty", "expired", "fault"]
# Why someone is no longer at a table.
Parting = Literal[Closing, "kicked", "tournament", "seat_given", "absent"]
NotificationCode = Literal[
    Parting,
    "seated", "turns", "stood_in", "game_ended",
    "drawn", "sat_out", "tournament_closed", "tournament_removed", "tournament_absent",
    "tournament_full", "made_private", "stand_in_called",
    "invited", "uninvited", "announcement", "chat_lost", "thrown_out",
]  # fmt: skip


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class OtherPlayer(Struct, frozen=True, omit_defaults=True):
    """A player whom a device has been, and can be again."""

    player: PlayerId
    name: Name
    moved: bool = False  # They are on another device, and would be taken back from it.


OtherPlayers = Annotated[list[OtherPlayer], Meta(max_length=MOST_OTHERS)]
MutedPlayers = Annotated[list[PlayerId], Meta(max_length=MOST_MUTED)]


class Choose(Event, frozen=True, tag="choose"):
    """The answer to a `hello` with `ask`, if its player must be chosen. The connection closes."""

    others: OtherPlayers = []
    moved: bool = False  # This token's player has gone to another device.
    code_owner: Name | None = None  # The `move_code` of the `hello` is this player's.


class Welcome(Event, frozen=True, tag="welcome"):
    protocol: int
    name: Name  # As granted.
    token: Sentence
    table: Word | None = None  # The table that holds this player's place.
    preferences: Preferences | None = None
    ssh_port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    address: Host | None = None
    web_port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    # If it is given, links use it in place of the address and the port.
    web_url: Annotated[str, Meta(pattern=WEB_URL)] | None = None
    # The name that was asked for belongs to an offline player, who holds a seat.
    held: bool = False
    held_at: Word | None = None  # This is the table of that seat, if it is public.
    # These name what the server can do beyond the first release of the protocol.
    features: Annotated[list[Word], Meta(max_length=100)] = []
    # The player is in the tournament with this code, or organises it.
    tournament: Word | None = None
    player: PlayerId = 0
    returning: bool = False  # This token has been here before.
    moved: bool = False  # This token's player has gone to another device, so this is a new one.
    claimed: bool = False  # The `move_code` or the `player` of the `hello` was used.
    read: Number = 0  # The chat and notifications up to this number have been seen.
    latest: Number = 0  # The number of the feed's last entry.
    public_name: Host | None = None  # Every line of an invitation names this.
    networks: Annotated[
        list[Host], Meta(max_length=MOST_NETWORKS)
    ] = []  # It has an address on each.
    password: bool = False  # Whoever is invited needs one.
    muted: MutedPlayers = []
    others: OtherPlayers = []
    server: Name = ""  # What the server calls itself.
    ssh_alias: Annotated[str, Meta(pattern=r"\A[a-z0-9-]{0,40}\Z")] = ""  # For `HostKeyAlias`.
    moved_here: bool = False  # The device that this player came from can still take them back.


class FormerPlayer(Struct, frozen=True):
    """Who a device was before it used a transfer code, and the code that brings them back."""

    name: Name
    code: Word


class You(Event, frozen=True, tag="you"):
    name: Name
    table: Word | None = None
    preferences: Preferences | None = None
    # The rest is sent only with `catch_up`, and only when the id changes.
    player: PlayerId = 0
    tournament: Word | None = None
    read: Number = 0
    former: FormerPlayer | None = None
    muted: MutedPlayers = []
    others: OtherPlayers = []


class CodeOwner(Event, frozen=True, tag="code_owner"):
    name: Name
    you: bool = False  # The code is the asker's own.
    has_record: bool = False  # The asker has games of their own, or a second device.


class TransferCode(Event, frozen=True, tag="move_code"):
    code: Word


class Muted(Event, frozen=True, tag="muted"):
    player: PlayerId
    muted: bool


class Listing(Struct, frozen=True):
    code: Word
    phase: Phase
    names: Names
    free: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)]
    bots: Annotated[int, Meta(ge=0, le=MOST_PLAYERS)] = 0  # Seats that a latecomer can take.


class TournamentListing(Struct, frozen=True):
    code: Word
    phase: TournamentPhase
    organiser: Name
    entrants: Number  # How many.
    game: Number
    games: Number


class Tables(Event, frozen=True, tag="tables"):
    """The public tables, and the public tournaments that are not over."""

    tables: Annotated[list[Listing], Meta(max_length=TABLES_A_PAGE)]
    more: bool
    online: Number | None = None  # How many players are connected.
    tournaments: Annotated[list[TournamentListing], Meta(max_length=TABLES_A_PAGE)] = []


class UnfinishedGame(Struct, frozen=True, omit_defaults=True):
    code: Word  # A `join` with this goes back to the seat.
    begun: Moment
    round: Number
    others: Names  # These people have seats in it too.
    daily: Word | None = None  # The date of a challenge.


class Unfinished(Event, frozen=True, tag="unfinished"):
    """The games that hold a seat for the asker, newest first, but for any that they are at."""

    games: Annotated[list[UnfinishedGame], Meta(max_length=TABLES_A_PAGE)]


class Present(Struct, frozen=True, omit_defaults=True):
    name: Name
    table: Word | None = None  # A private table is not named.
    script: bool = False
    player: PlayerId = 0


class LobbyChat(Event, frozen=True, tag="lobby_chat"):
    name: Name
    text: Sentence
    number: Number = 0
    player: PlayerId = 0
    earlier: bool = False
    announced: bool = False


class Who(Event, frozen=True, tag="who"):
    """Those who are online, by name."""

    players: Annotated[list[Present], Meta(max_length=PLAYERS_A_PAGE)]
    online: Number  # How many in all.
    more: bool
    chat: Annotated[list[LobbyChat], Meta(max_length=1000)] = []


class Invited(Event, frozen=True, tag="invited"):
    name: Name  # This is who invites.
    table: Word  # It may be a tournament's code, since `join` takes either.


class InviteSent(Event, frozen=True, tag="invite_sent"):
    name: Name


class Deal(Struct, frozen=True):
    commitment: Hex
    contributions: Annotated[list[Hex | None], Meta(max_length=MOST_PLAYERS)]
    secret: Hex | None = None  # It is given once the round has ended.


class Contributed(Event, frozen=True, tag="contributed"):
    commitment: Hex
    contribution: Hex


class Revealed(Event, frozen=True, tag="revealed"):
    """The secret of the round that has just ended."""

    secret: Hex


class Dealt(Event, frozen=True, tag="dealt"):
    round: Number  # Counted from 1.
    dealer: Seat
    hand: Hand  # It is empty for a spectator.
    chips: list[Chips]  # After any ante.
    pot: Chips
    deal: Deal | None = None
    commitment: Hex | None = None  # This commits the server to the next deal.


class Turn(Event, frozen=True, tag="turn"):
    turn: Number  # It is never used again at this table.
    seat: Seat
    seconds: Seconds | None = None  # What is left on the clock.
    playable: Hand | None = None  # Sent to that seat alone. Empty means pass.


class Played(Event, frozen=True, tag="played"):
    seat: Seat
    card: Card
    made_for: Word | None = None  # A bot moved for a person, because of `clock` or `away`.


class Passed(Event, frozen=True, tag="passed"):
    seat: Seat
    paid: Chips
    made_for: Word | None = None  # As in `played`.


class RoundOver(Event, frozen=True, tag="round_over"):
    """It is not sent when sudden death cuts a round short."""

    winner: Seat
    pot: Chips
    chips: list[Chips]
    hands: list[Hand]  # What each seat still held.


class SeatSummary(Struct, frozen=True, omit_defaults=True):
    pots: Number  # The seat won this many rounds.
    won: Number  # Pots and penalties brought this many chips.
    paid: Number  # Antes, passes and penalties cost this many.
    # Only its person's own choices are judged, and only those made without a hint.
    choices: Number = 0
    loss: Loss | None = None
    good: Number | None = None  # How many of the choices were no mistake.
    careful: Number | None = None  # How many the blocking rule would have got, in those positions.
    careless: Number | None = None  # How many a card picked at random would have got.
    stood_in: bool = False  # A bot played most of its person's cards.
    part: Part | None = None  # How its person took part. A bot's seat has none.
    chips: Gain = 0  # What the game counts as for its person: won less lost, since they sat down.


class GameSummary(Struct, frozen=True, omit_defaults=True):
    seats: Annotated[list[SeatSummary], Meta(max_length=MOST_PLAYERS)]
    best: Seat | None = None  # This seat played best.
    # This says why nobody is named: rules, alone, few_choices or close.
    no_best: Word | None = None


class GameOver(Event, frozen=True, tag="game_over"):
    """A `table` follows, with the new `tonight`."""

    winners: Seats
    chips: list[Chips]
    names: Names = []  # They are as they were at the end, whoever has left since.
    summary: GameSummary | None = field(default=None, name="story")
    challenge: Challenge | None = None


class Said(Event, frozen=True, tag="chat"):
    name: Name
    text: Sentence
    number: Number = 0
    player: PlayerId = 0
    earlier: bool = False  # It is shown as background, and is not something that was missed.
    announced: bool = False  # An organiser said it to their whole tournament.


class Accepted(Event, frozen=True, tag="accepted"):
    key: Word


class Notification(Event, frozen=True, tag="news"):
    """Something that concerns this player. The server keeps it until they have read it."""

    code: Word  # What happened. A later release may add codes.
    number: Number = 0
    table: Word | None = None  # The code of the table or the tournament that it is about.
    name: Name | None = None
    player: PlayerId = 0  # The id that goes with `name`.
    text: Sentence | None = None
    place: Number | None = None


class Spectator(Struct, frozen=True, omit_defaults=True):
    name: Name
    seat: Seat | None  # They take this bot's seat at the next deal.
    claims: Seat | None = None  # They asked for the name of this held seat.
    script: bool = False
    queued: Number | None = None  # This is their place in the queue for a seat, counted from 1.
    replaces: Seat | None = None  # When people take turns, they have this seat in the next game.
    offline: bool = False
    player: PlayerId = 0
    ready: bool = False  # They are ready to take the seat that `replaces` names.


class Status(Event, frozen=True, tag="status"):
    """What changes around a game without changing who plays it."""

    paused: Literal["break", "absent"] | None = None
    offline: Seats = []
    spectators: Annotated[list[Spectator], Meta(max_length=1000)] = []
    owner_gives: Seats = []  # Claimed seats that the host may not give, but the administrator may.


class Occupant(Struct, frozen=True, omit_defaults=True):
    name: Name
    chips: Chips
    cards: Annotated[int, Meta(ge=0, le=18)]
    bot: bool
    away: bool
    level: Word | None = None  # A bot's.
    script: bool = False  # Its `hello` had `bot`.
    claims: Seat | None = None  # They asked for the name of this held seat.
    ready: bool = False
    player: PlayerId = 0


class Score(Struct, frozen=True, omit_defaults=True):
    name: Name
    games: Number
    wins: Number
    chips: Gain  # Won less lost, while they sat.
    you: bool = False
    player: PlayerId = 0  # It is given only to tell namesakes apart.


class Move(Struct, frozen=True, gc=False):
    seat: Seat
    card: Card | None  # None is a pass.
    paid: Chips = 0


class BotMove(Struct, frozen=True):
    """A move that a bot made for a person."""

    move: Number  # It is counted from 0.
    made_for: Word


class Table(Event, ShownOptions, frozen=True, tag="table"):
    """The receiver's whole view of a table."""

    code: Word
    phase: Phase
    seat: Seat | None  # The receiver's, or None for a spectator.
    host: Seat
    seats: list[Occupant | None]
    round: Number
    dealer: Seat
    pot: Chips
    hand: Hand
    moves: Annotated[list[Move], Meta(max_length=52 * MOST_PLAYERS)]  # This round so far.
    lesson: bool = False
    daily: Word | None = None  # The date of the daily challenge that is played here.
    game: Number | None = None  # The game's number, for `review` and `fetch`.
    deal: Deal | None = None  # This round's.
    commitment: Hex | None = None  # This commits the server to the next deal.
    status: Status | None = None
    chat: Annotated[list[Said], Meta(max_length=1000)] = []  # The last lines.
    history: list[list[Chips]] = []  # It has everyone's chips after each of the last rounds.
    round_over: RoundOver | None = None
    game_over: GameOver | None = None
    hostless: bool = False  # If nobody hosts, `host` means nothing.
    tournament: Word | None = None  # The tournament that this table is part of.
    tonight: Annotated[list[Score], Meta(max_length=MOST_TONIGHT)] = []
    bot_moves: Annotated[list[BotMove], Meta(max_length=52 * MOST_PLAYERS)] = []


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: Name
    place: Number
    points: Annotated[float, Meta(ge=0, le=1000)]
    chips: Gain
    games: Number = 0  # Only finished games are counted.
    table: Word | None = None  # They are playing at this table now.
    offline: bool = False
    withdrawn: bool = False
    you: bool = False
    player: PlayerId = 0  # It is given only to tell namesakes apart.
    stood_in: Number = 0  # How many of the games a bot mostly played. Those score nothing.


Entrants = Annotated[list[Entrant], Meta(max_length=MOST_ENTRANTS)]


class TournamentTable(Struct, frozen=True):
    code: Word
    playing: bool  # It is false once the table's game has ended.


class Tournament(Event, ShownOptions, frozen=True, tag="tournament"):
    code: Word
    phase: TournamentPhase
    game: Number  # This many games have begun.
    games: Number
    standings: Entrants
    organiser: Name
    tables: Annotated[list[TournamentTable], Meta(max_length=MOST_ENTRANTS)] = []
    organiser_offline: bool = False
    starts_in: Seconds | None = None  # The next game starts by itself after this long.
    entered: bool = False  # The receiver has entered.
    organising: bool = False  # The receiver is the organiser.
    held: bool = False  # The next game waits for the organiser.
    tonight: Annotated[list[Score], Meta(max_length=MOST_TONIGHT)] = []


class TableInPlay(Struct, frozen=True, omit_defaults=True):
    code: Word
    round: Number
    waiting_for: Name | None = None  # The person whose turn it is, unless a bot plays for them.
    waited: Number = 0  # For how many seconds, in steps of five.
    away: Names = []  # Those for whom a bot is standing in.


class TableProgress(Event, frozen=True, tag="floor"):
    """How far the tables of a tournament have got."""

    tournament: Word
    tables: Annotated[list[TableInPlay], Meta(max_length=MOST_ENTRANTS)]


class PastTournament(Struct, frozen=True, omit_defaults=True):
    id: Number
    code: Word
    ended: Moment
    entrants: Number
    place: Number | None = None  # This is the asker's. One who only organised has none.


class Results(Event, frozen=True, tag="results"):
    """The final standings of a tournament."""

    id: Number
    code: Word
    ended: Moment
    standings: Entrants


class Hint(Event, frozen=True, tag="hint"):
    turn: Number
    card: Card
    worths: Worths = {}


class Judgement(Struct, frozen=True, omit_defaults=True):
    move: Number  # Moves are counted from 0.
    worths: Worths
    cost: Loss = 0  # If this is a mistake, it and its repeats cost so many chips.
    # These other moves made the same mistake, which counts only here.
    repeats: Annotated[list[Number], Meta(max_length=18)] = []
    solved: bool = False  # The asker has since put this mistake right.


class Review(Event, frozen=True, tag="review"):
    game: Number
    rules: Rules
    names: Names
    rounds: Number  # How many the game has.
    round: SavedRound
    seat: Seat | None  # The asker's.
    judgements: Annotated[list[Judgement], Meta(max_length=18)]
    # A smaller loss than this is no mistake. It is None where nothing can be judged.
    noise: Annotated[float, Meta(ge=0, le=1000)] | None
    bot_moves: Annotated[list[BotMove], Meta(max_length=52 * MOST_PLAYERS)] = []
    # If the asker had a seat: every round in which they made a mistake.
    mistakes_in: Annotated[list[Number], Meta(max_length=ROUNDS_SEARCHED)] | None = None


class PastChoice(Struct, frozen=True, order=True):
    """Where in the player's own games a position is from."""

    game: Number
    round: Number
    move: Number


class Position(Event, frozen=True, tag="position"):
    """A choice to practise on, as the seat in turn saw it."""

    rules: Rules
    seat: Seat
    dealer: Seat
    hand: Hand
    moves: Annotated[list[Move], Meta(max_length=52 * MOST_PLAYERS)]
    # These are from before the deal's antes.
    chips: Annotated[list[Chips], Meta(max_length=MOST_PLAYERS)]
    names: Names
    worths: Worths
    noise: Loss
    mistake: PastChoice | None = None  # A fresh position has none.
    mistakes: Number = 0  # How many the player has yet to get right, with this one.
    played: Card | None = None  # The card that was the mistake.


class Missed(Struct, frozen=True):
    """The player's mistakes that missed one idea."""

    idea: Idea
    mistakes: Number
    cost: Annotated[float, Meta(ge=0, le=10**9)]  # It is in chips.


class Ideas(Event, frozen=True, tag="ideas"):
    missed: Annotated[list[Missed], Meta(max_length=16)]  # The costliest comes first.


class DailyResult(Struct, frozen=True, omit_defaults=True):
    name: Name
    choices: Number
    good: Number
    chips: Gain
    you: bool = False
    player: PlayerId = 0  # It is given only to tell namesakes apart.


class DailyResults(Event, frozen=True, tag="daily_results"):
    date: Word
    results: Annotated[list[DailyResult], Meta(max_length=100)]
    streak: Number  # The asker's.
    own: Challenge | None = None  # The asker's first try.
    is_today: bool = False
    best_streak: Number = 0


class PastGame(Struct, frozen=True, omit_defaults=True):
    game: Number
    ended: Moment
    names: Names
    winners: Seats
    place: Number | None
    graded: Number = 0  # How many of the asker's choices were told good or not.
    good: Number = 0
    challenge: Challenge | None = None
    part: Part = "played"  # How the asker took part.
    chips: Gain = 0  # The asker's, won less lost.
    seat: Seat | None = None  # The asker's.
    rules: Rules = STANDARD
    stacks: Annotated[list[Chips], Meta(max_length=MOST_PLAYERS)] = []  # Each seat's, at the end.
    void: bool = False  # It counts for nobody.
    corrected: Moment = 0  # Someone last decided on `void` then.
    server: Name = ""  # It was played there, and copied here.

    @property
    def counts(self) -> bool:
        is_second_try = self.challenge is not None and self.challenge.again
        return self.part in COUNTED and not (self.void or is_second_try)


class Games(Event, frozen=True, tag="games"):
    """The asker's finished games, newest first."""

    games: Annotated[list[PastGame], Meta(max_length=100)]
    more: bool
    tournaments: Annotated[list[PastTournament], Meta(max_length=TOURNAMENTS_A_PAGE)] = []


class Fetched(Event, frozen=True, tag="fetched"):
    game: Number
    saved: SavedGame  # It has up to 20 of the game's rounds.
    more: bool


class Record(Struct, frozen=True, omit_defaults=True):
    name: Name
    games: Number
    wins: Number
    rounds_won: Number
    best: Number | None
    you: bool
    chips: Gain | None = None
    choices: Number = 0
    loss: Loss | None = None  # It is None where the choices are too few to say.
    graded: Number = 0  # How many of the choices were told good or not. Older releases told none.
    good: Number = 0
    player: PlayerId = 0  # It is given only to tell namesakes apart.
    script: bool = False


class Standings(Event, frozen=True, tag="standings"):
    with_people: Annotated[list[Record], Meta(max_length=100)]
    with_bots: Annotated[list[Record], Meta(max_length=100)]
    more: bool = False  # Either list goes on.


class TakenIn(Event, frozen=True, tag="taken_in"):
    added: Number
    known: Number  # These games were there already.
    friends: Annotated[list[Name], Meta(max_length=1000)]  # These exports were not the user's own.
    people: People  # The user's names, and those of anyone else who has several.
    corrected: Corrected = {}  # This is as in an export.
    corrections: Number = 0  # So many later decisions about games and names were taken in.


class Forgotten(Event, frozen=True, tag="forgotten"):
    pass


class Left(Event, frozen=True, tag="left"):
    reason: Word | None = None  # It is None when the player asked to leave.


class Notice(Event, frozen=True, tag="notice"):
    code: Word
    message: Sentence
    cause: Word | None = None  # Only `cannot_save` has one.


class Error(Event, frozen=True, tag="error"):
    code: Word
    message: Sentence
    # Only `cannot_save`, `cannot_read`, `replaced`, `kicked` and some `not_now` have one.
    cause: Word | None = None
    request: Word | None = None  # The type of what was refused. It is sent only with `catch_up`.


class Done(Event, frozen=True, tag="done"):
    """The answer to a request with an `id`, if it has no other. It is sent once that is stored."""


class Ping(Event, frozen=True, tag="ping"):
    """Answer with `pong`."""


class Pong(Event, frozen=True, tag="pong"):
    pass


# A client ends its `match` over these with `assert_never`, so it cannot forget one.
InPlay = Dealt | Turn | Played | Passed | RoundOver | Revealed | GameOver | Status
AnyEvent = (
    InPlay | Welcome | You | CodeOwner | TransferCode | Tables | LobbyChat | Who | Invited
    | InviteSent | Contributed | Said | Accepted | Notification | Table | Tournament | Hint
    | Review | Games | Fetched
    | Position | Ideas | DailyResults | Standings | Forgotten | Left | Notice | Error | Ping | Pong
    | TableProgress | Results | Choose | Muted | Done | Unfinished | TakenIn
)  # fmt: skip
