"""What is in front of the player: plain data, already translated, that survives JSON.

A card in a sentence is a mark (see `text.notation`). Times are on the runtime's clock. A table is
built up from what its seat may see, never cut down from more.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from msgspec import Struct

from sixes_client.core import intents
from sixes_client.core.intents import Intent
from sixes_protocol.cards import Card

Tone = Literal["text", "strong", "faint", "command", "row", "diagram"]
LineKind = Literal["move", "chat", "notification", "result"]
Verdict = Literal["verified", "unverified", "failed"]
PageKind = Literal[
    "plain",
    "title",  # It is the first page of all.
    "hub",  # It is another page that leads everywhere.
    "room",  # People gather here, at a table or for a tournament.
    "progress",  # There is nothing to do but wait.
]

HELP = intents.Open("help")
MENU = intents.Open("menu")


class _Part(Struct, frozen=True):
    pass


# Pages


class Text(_Part, frozen=True, tag=True):
    text: str = ""
    tone: Tone = "text"  # A row holds other people's text, and may be shortened.
    inviting: bool = False  # It says how to come here, and belongs with the QR code.


class Grid(_Part, frozen=True, tag=True):
    """A table of figures. Its first column holds names."""

    headings: list[str]
    rows: list[list[str]]
    title: str = ""
    you: int | None = None  # This row is the player's own.


class Chart(_Part, frozen=True, tag=True):
    """Shares in per cent, oldest first. A sentence beside it says the same in words."""

    title: str
    values: list[int]
    least: int  # The foot of its scale.


class Chair(_Part, frozen=True):
    name: str
    notes: list[str]
    free: bool = False
    you: bool = False


class Chairs(_Part, frozen=True, tag=True):
    chairs: list[Chair]


class Controls(_Part, frozen=True, tag=True):
    """The place where a front end explains its own keys or commands."""


PageLine = Text | Grid | Chart | Chairs | Controls


class Choice(_Part, frozen=True):
    label: str
    intent: Intent
    value: str = ""  # It is shown beside the label.
    # These lead to the value before, and to the one after.
    steps: tuple[Intent, Intent] | None = None
    name: str = ""  # It is the same in every language, for a front end's shortcuts.
    theirs: bool = False  # It holds other people's text, which may be shortened.
    about: str = ""  # A line that says what it does.


class Question(intents.Action, frozen=True):
    """Its `Answer` has its name. Its function is given the text, and may raise UserError."""

    longest: int
    secret: bool = False
    start: str = ""
    digits: bool = False


class Finisher(_Part, frozen=True):
    place: int
    name: str
    chips: list[int]  # It has the chips at the start and after each round. A tournament has none.
    you: bool
    score: str  # It stands under the name.


class Podium(_Part, frozen=True):
    headline: str
    reason: str
    finishers: list[Finisher]  # The best comes first.


class Page(_Part, frozen=True, tag=True):
    id: str  # It stays the same for as long as a cursor should keep its place.
    title: str
    lines: list[PageLine] = []
    choices: list[Choice] = []
    back: Intent = intents.Back()
    question: Question | None = None
    podium: Podium | None = None
    after: list[Text] = []
    kind: PageKind = "plain"
    selected: int | None = 0
    code: str = ""  # A table's code is shown large, to be read from across a room.
    link: str = ""  # It is shown as a QR code.
    chat: bool = False  # The page shows the log, and takes `Say`.
    refresh: intents.Do | None = None  # The core makes a page of shared figures anew with this.


# The table


class Column(_Part, frozen=True):
    suit: str
    cards: tuple[Card, ...]  # It has every place, from low to high.
    down: tuple[Card, ...]
    fits: tuple[Card, ...]
    latest: Card | None


class Board(_Part, frozen=True):
    columns: list[Column]
    pot: int


class Seat(_Part, frozen=True):
    name: str  # It is empty while the seat is free.
    chips: int
    cards: int
    tags: tuple[str, ...]
    dealer: bool
    absent: bool
    absence: str  # The tag that says why, if they are.
    last_action: str  # It is from this round.
    passed: bool


class Turn(_Part, frozen=True):
    number: int
    seat: int
    paused: bool
    ends_at: float | None  # It is None while no clock runs.
    seconds: float  # A whole turn has this long.


class LastMove(_Part, frozen=True):
    seat: int
    card: Card | None
    paid: int
    won: int  # This is the pot, if the move took it.
    at: float


class OpenHand(_Part, frozen=True):
    name: str
    chips: int
    change: int
    cards: list[Card]
    won: bool
    moved_last: bool


class Result(_Part, frozen=True):
    """A finished round, while it is on show."""

    since: float
    hands: list[OpenHand]
    teaching: str
    review: Intent | None
    can_go_on: bool


class DealCheck(_Part, frozen=True):
    verdict: Verdict
    text: str


class Table(_Part, frozen=True):
    round: str
    deal: str  # It differs for each hand that is dealt, and is empty between them.
    seats: list[Seat]
    you: int | None
    board: Board
    hand: list[Card]
    playable: list[Card]  # It is empty unless it is time to play.
    fitting: list[Card]  # These fit, whoever's turn it is.
    turn: Turn | None
    teaching: str
    # The table of a puzzle has none of the rest, but for the two marked cards.
    code: str = ""
    private: bool = True  # There is nobody to show the code to.
    link: str = ""  # A phone joins by this. It is empty if none can.
    role: str = ""  # It says what a spectator is waiting for.
    next_card: Card | None = None  # An answered puzzle marks the player's own card with this.
    hinted: Card | None = None
    last_move: LastMove | None = None
    dealt_at: float | None = None
    result: Result | None = None
    deal_check: DealCheck | None = None
    outcome: str = ""  # It says how a round has ended.
    forced_pass: str = ""  # When the player has to pass, this says why.
    show_how: bool = False  # The front end adds to `teaching` how the move is made.
    return_code: str = ""
    away: bool = False
    hints: bool = False
    chat: bool = False
    # It is tonight's score or, in a tournament, the top of its standings.
    score: Grid | None = None

    @property
    def others(self) -> list[int]:
        """The other seats in the order of play, from the player's left."""
        seats = list(range(len(self.seats)))
        return seats if self.you is None else seats[self.you + 1 :] + seats[: self.you]

    def play(self, card: Card | None) -> intents.Play | intents.Choose:
        if card and not self.code:
            return intents.Choose(card)
        return intents.Play(card, self.turn.number if self.turn else None)


class PastMove(_Part, frozen=True):
    text: str
    name: str  # It is as it stands in the text.
    mistake: bool


class Review(_Part, frozen=True, tag=True):
    title: str
    board: Board
    hands: list[OpenHand]
    commentary: str
    moves: list[PastMove]
    made: int  # This many of the moves are on the board.
    you: int | None  # The seat that the player had.
    has_mistakes: bool  # `NextMistake` has somewhere to go.
    can_try_again: bool


# The whole


class Line(_Part, frozen=True):
    number: int
    kind: LineKind
    text: str
    mine: bool = False  # It is the player's own move.
    speaker: str = ""  # The text of a chat line begins with this name, and a colon.


class Puzzle(_Part, frozen=True, tag=True):
    """A table that stands still, at which one card is to be chosen."""

    title: str
    table: Table
    log: tuple[Line, ...]
    answer: str  # It is empty until a card has been chosen.
    is_right: bool
    choices: list[Choice]  # What can be done once it has been answered.
    aside: Choice | None  # It skips the question, or leads on by another way.


class Holdup(_Part, frozen=True):
    """A status that says why nothing is moving. It is worked out from the state each time."""

    text: str
    alarm: bool = False
    retry_at: float | None = None  # It is set while the link is down.
    waiting: bool = False  # The link seems to be up, but the server is overdue with an answer.
    stand_in: bool = False  # `StandIn` ends it, and the front end says how.


class Style(_Part, frozen=True):
    spanish_deck: bool
    theme: str
    background: str  # If it is empty, the medium's own is used.
    motion: bool
    terse: bool = False
    mouse: bool = True  # If it is false, a terminal keeps the mouse for selecting text.


Front = Page | Review | Puzzle


class Scene(_Part, frozen=True):
    style: Style
    title: str
    table: Table | None
    front: Front | None  # It covers the table, or stands where there is none.
    code: str | None  # By which the player comes back here. It is empty in the lobby.
    log: tuple[Line, ...]
    edition: str  # While this stays the same, the log only gains lines.
    unread: tuple[int, ...]  # The numbers of the chat lines that have come since `ChatRead`.
    player: int  # The id of whoever is signed in, or 0. What they have typed is theirs alone.
    room: str  # Who would hear a chat line: a table's code, or empty for the lobby.
    unsent: tuple[Line, ...]  # The player's chat lines that the server has yet to accept.
    said: tuple[str, ...]  # The keys of the latest `Say`s that need not be sent again.
    status_message: str  # It answers the last thing that was tried, and soon goes.
    status_messages: int  # This counts them, since the same words may come twice.
    holdup: Holdup | None
    notification: Line | None  # It is the latest unread one, and stays until `Dismiss`.
    your_turn: bool
    turn_ends_at: float | None  # When the player's own clock runs out, whatever is in front.
    depth: int  # How many times `Back` would close a page.
    replies: tuple[str, ...]  # Chat lines that can be sent without typing.
    bells: int  # This counts the times that the player should have been called.
    clipboard: str  # The last text that the player asked to have copied.
    copies: int  # This counts the times that they have asked.

    @property
    def page(self) -> Page | None:
        return self.front if isinstance(self.front, Page) else None

    @property
    def hides_turn(self) -> bool:
        """Whether the player is to move, and something covers their hand."""
        return self.your_turn and bool(self.front or (self.table and self.table.result))

    @property
    def newest_first(self) -> Iterator[Line]:
        """The lines of the log, after any that are still on their way."""
        lines = chain(reversed(self.unsent), reversed(self.log))
        return (line for line in lines if not self.holdup_says(line) and line != self.notification)

    def holdup_says(self, line: Line) -> bool:
        """Return whether the holdup has the same words, so that the line would repeat it."""
        return self.holdup is not None and line.text == self.holdup.text

    @property
    def takes_chat(self) -> bool:
        """Whether the log is in sight, and the player can add to it."""
        shown = self.table if self.front is None else self.page
        return shown is not None and shown.chat

    def offers(self) -> Iterator[Intent]:
        """Yield what the player may do now, besides the direct intents."""
        yield HELP
        yield intents.Quit()
        if self.table:
            yield MENU
            if self.table.result and self.table.result.review and not self.front:
                yield self.table.result.review
        if page := self.page:
            yield page.back
            for choice in page.choices:
                yield choice.intent
                yield from choice.steps or ()
        elif self.front:
            yield intents.Back()
        if isinstance(self.front, Puzzle):
            yield from (choice.intent for choice in self.front.choices)
            if self.front.aside:
                yield self.front.aside.intent


class Exit(_Part, frozen=True):
    """What follows the last scene."""

    status: int = 0
    farewell: str = ""
