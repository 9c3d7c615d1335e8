"""What a player can mean. Front ends send these, and scenes offer them.

A front end may make up those in `Direct` at any time. Any other is heeded only while the scene
offers it, so neither a late tap nor a forged one can do what the player could not do now.
"""

from typing import Literal

from msgspec import Struct

from sixes_client.core.address import Address
from sixes_protocol import events, requests
from sixes_protocol.cards import Card
from sixes_protocol.ideas import Idea
from sixes_protocol.values import Word

PageName = Literal[
    "address", "code", "controls", "daily", "figures", "forget", "friends", "help", "invite",
    "last game", "learn", "leave", "menu", "more options", "move", "name", "people", "person",
    "periods", "records", "continue", "earlier days", "import", "same person",
    "score", "settings", "someone else", "who",
    "tournament", "entrants", "watch", "remove entrant", "end tournament", "announce", "stand in",
]  # fmt: skip
# What the form for a table is for: to open a table or a tournament, or to change one.
Purpose = Literal[
    "solo", "host", "lobby", "tournament", "options", "make tournament", "tournament options"
]
Value = str | bool | int | float


class _Intent(Struct, frozen=True, tag=True):
    pass


# At any time


class Play(_Intent, frozen=True):
    """Play a card. Out of turn, one that fits is chosen to go next, or is taken back if it was."""

    card: Card | None  # None pays for a forced pass.
    turn: int | None  # This is the turn that the player saw, so a doubled tap plays one card.


class AskForHint(_Intent, frozen=True):
    pass


class Say(_Intent, frozen=True):
    """Send a chat line.

    A front end whose own link can break gives a key and a room, and may then send it twice.
    """

    text: str
    key: Word = ""
    room: Word | None = None  # The scene's `room` when the line was typed.


class ChatRead(_Intent, frozen=True):
    """The chat is in sight, on a front end that can hide it."""


class Answer(_Intent, frozen=True):
    question: str  # This is the question's name.
    text: str


class StandIn(_Intent, frozen=True):
    """Let a bot play this seat, or take it back."""

    wanted: bool


class Hurry(_Intent, frozen=True):
    """Make the bots one step faster, or slower."""

    faster: bool


class GoOn(_Intent, frozen=True):
    """The round's result has been read."""


class ToHand(_Intent, frozen=True):
    """Put away whatever covers the table."""


class Step(_Intent, frozen=True):
    """Step through a review."""

    moves: int = 0
    rounds: int = 0


class NextMistake(_Intent, frozen=True):
    pass


class TryAgain(_Intent, frozen=True):
    """Go back to the choice that a review shows."""


class Choose(_Intent, frozen=True):
    """Answer a puzzle. It is not `Play`, so that no late tap can reach a game in play."""

    card: Card


class BeTerse(_Intent, frozen=True):
    wanted: bool


class Interrupt(_Intent, frozen=True):
    """Quit, and if that has just been asked about, be sure."""


class DismissStatusMessage(_Intent, frozen=True):
    pass


# Moving about


class Open(_Intent, frozen=True):
    page: PageName
    about: str = ""  # The name of the person whose page it is.


class Back(_Intent, frozen=True):
    pass


class LeaveTable(_Intent, frozen=True):
    sure: bool = False
    set_aside: bool = False


class LeaveServer(_Intent, frozen=True):
    sure: bool = False
    keep_running: bool = False  # The player's own server stays up for the others.


class Quit(_Intent, frozen=True):
    sure: bool = False
    keep_running: bool = False


# Getting to a table


class SitDown(_Intent, frozen=True):
    """Go to a table on the server that is being visited or, with none, on a private one."""

    request: (
        requests.Create
        | requests.Lesson
        | requests.Daily
        | requests.Join
        | requests.Watch
        | requests.CreateTournament
    )
    start: bool = False  # The cards are dealt at once.


class Host(_Intent, frozen=True):
    table: requests.Create


class JoinServer(_Intent, frozen=True):
    address: Address | None  # None is the server whose gateway this is.
    code: str = ""


class ResumeHosting(_Intent, frozen=True):
    """Go back to an unfinished game on the server that one hosts."""


class ResumeGame(_Intent, frozen=True):
    wanted: bool


class TrustServer(_Intent, frozen=True):
    """Send the password, though the server's key has changed."""


class UseTransferCode(_Intent, frozen=True):
    """Become the code's player. Until this is sent, the code has only been looked at."""

    code: str
    merge: bool = False  # They are the same person, so the two records are joined.
    sure: bool = False


class BePlayer(_Intent, frozen=True):
    """Become a player whom this device has been before, or else a new one."""

    player: int
    name: str = ""  # This is for a new player.


class ListTables(_Intent, frozen=True):
    after: str


class ListPeople(_Intent, frozen=True):
    after: str


# Forms


class NewTable(_Intent, frozen=True):
    purpose: Purpose


class Pick(_Intent, frozen=True):
    """Show the values that a field can take."""

    field: str


class ResetForm(_Intent, frozen=True):
    """Put every option back to its usual value."""


class Change(_Intent, frozen=True):
    field: str
    value: Value


# The table and its people


class TableRequest(_Intent, frozen=True):
    """Send a request whose answer is a change at the table."""

    request: (
        requests.Start
        | requests.AddBot
        | requests.RemoveBot
        | requests.Join
        | requests.Pause
        | requests.Resume
        | requests.Kick
        | requests.GiveSeat
        | requests.Ready
        | requests.HandOver
        | requests.Queue
        | requests.Configure
    )


class ChangeTable(_Intent, frozen=True):
    """Send what the form for this table has come to."""

    request: requests.Configure | requests.MakeTournament


class Mute(_Intent, frozen=True):
    player: int
    muted: bool


class Remove(_Intent, frozen=True):
    name: str


class Invite(_Intent, frozen=True):
    name: str


# Tournaments


class TournamentRequest(_Intent, frozen=True):
    """Send a request whose answer is a change in the tournament."""

    request: (
        requests.Enter
        | requests.Withdraw
        | requests.NextGame
        | requests.RemoveEntrant
        | requests.EndTournament
        | requests.Hold
        | requests.StandIn
        | requests.ConfigureTournament
    )


class RemoveEntrant(_Intent, frozen=True):
    name: str


class LeaveTournament(_Intent, frozen=True):
    pass


# Records


class Query(_Intent, frozen=True):
    """Send a request whose answer opens a page."""

    request: (
        requests.Games
        | requests.Review
        | requests.Results
        | requests.TransferCode
        | requests.Forget
        | requests.Void
        | requests.Ideas
    )


class ShowStandings(_Intent, frozen=True):
    period: str  # It is tonight, month, all, a year such as 2026, or a month such as 2026-09.


class Practise(_Intent, frozen=True):
    """Show the first position, or the next."""

    idea: Idea | None = None


class Copy(_Intent, frozen=True):
    text: str


class Export(_Intent, frozen=True):
    """Save all of one's games on this server in one file."""


class SamePerson(_Intent, frozen=True):
    """Say at home that two names are one person. With no `other`, that is still to be picked."""

    name: str
    other: str = ""


class ShowGame(_Intent, frozen=True):
    game: events.PastGame


class Save(_Intent, frozen=True):
    game: int


class SaveResults(_Intent, frozen=True):
    """Save the standings of the tournament that is on show, for a spreadsheet."""


Direct = (
    Play | AskForHint | Say | ChatRead | Answer | StandIn | Hurry | GoOn | Step | NextMistake
    | Interrupt | DismissStatusMessage | ToHand | BeTerse | TryAgain | Choose
)  # fmt: skip

# Each intent is in one of these, by where the player must be for it to mean anything. `update.py`
# ends its `match` over each with `assert_never`, so a new one cannot be forgotten there.
Anywhere = (
    Open | Back | LeaveTable | LeaveServer | Quit | Interrupt | DismissStatusMessage
    | SitDown | Host
    | ResumeHosting | JoinServer | Query | NewTable | Pick | Change | Answer | ShowGame | Step
    | NextMistake | ResetForm | BeTerse | TryAgain | Choose | Practise | Copy
)  # fmt: skip
AtServer = (
    ResumeGame | TrustServer | UseTransferCode | ListTables | ListPeople | Say | ChatRead | Mute
    | Invite | TournamentRequest | RemoveEntrant | LeaveTournament | ShowStandings | Save
    | SaveResults | BePlayer | Export | SamePerson
)  # fmt: skip
AtTable = Play | AskForHint | StandIn | Hurry | GoOn | ToHand | TableRequest | ChangeTable | Remove
Intent = Anywhere | AtServer | AtTable
