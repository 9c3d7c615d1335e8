"""Being at one server: in its lobby or at a table, and perhaps in a tournament.

A session holds its table and its tournament, so that nothing of either outlives it.
"""

from collections import deque
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from sixes_client.core.address import Address
from sixes_client.core.fairness import Auditor
from sixes_client.core.state.jobs import Pending
from sixes_client.core.state.progress import Progress
from sixes_client.text.language import Words
from sixes_client.text.phrases import MINUTE
from sixes_protocol import events, requests
from sixes_protocol.cards import Card
from sixes_protocol.view import Sitter, View

# At "home", the player is alone on their own server. A "host" is on a server that closes with this
# client. A "guest" and a "screen" are on someone else's.
Role = Literal["home", "host", "guest", "screen"]
# This is a row about someone who is on the server now.
Somebody = Sitter | events.Spectator | events.Present | events.Said | events.LobbyChat


@dataclass(slots=True)
class Me:
    """Who the player is at this server."""

    player: int = 0  # Their permanent id.
    name: str = ""
    gets_notifications: bool = False  # The server keeps none for a script or a screen.
    transfer_code: str = ""
    held_at: str | None = None  # The table that holds a seat for this name. It is empty if private.
    others: list[events.OtherPlayer] = field(default_factory=list)  # The device can be them again.
    code_owner: str = ""  # The name of the last player whose transfer code was looked at.
    moved_here: bool = False  # The device that they came from can still take them back.

    def is_(self, somebody: Somebody) -> bool:
        return self.player != 0 and somebody.player == self.player  # A bot's is 0 too.


@dataclass(frozen=True)
class Chosen:
    """Who the player wants to be. With no id, it is the owner of their transfer code."""

    player: int | None = None
    name: str = ""  # This is for a new player.


@dataclass(slots=True)
class Route:
    """How the player came to this server."""

    password: str | None
    address: Address | None = None  # It is None for one's own server, and for a gateway's.
    typed: str = ""  # The address as it was typed, to give back if it does not work.
    from_command: bool = False  # If the session fails, so does the command.


@dataclass(slots=True)
class WaysIn:
    """How friends can come to this server."""

    hosts: list[str] = field(default_factory=list)  # Its names and addresses, the likeliest first.
    host: str = ""  # The one that the invitation gives.
    port: int | None = None  # A remote user at the SSH gateway does not know it.
    ssh_port: int | None = None
    ssh_alias: str = ""
    web_port: int | None = None
    web_url: str | None = None
    web_port_taken: int | None = None  # This is why there is no browser gateway.
    needs_password: bool = False

    @property
    def web(self) -> str:
        """The browser gateway's address, or the empty string if there is none."""
        if self.web_url and (self.hosts[:1] in ([], [self.host]) or not self.web_port):
            return self.web_url
        if not (self.host and self.web_port) or "%" in self.host:  # No browser takes a zone.
            return ""
        return f"http://{Address(self.host, self.web_port).with_port}"


@dataclass(slots=True)
class Outgoing:
    """The player's chat lines, which are sent one at a time until each is accepted."""

    waiting: list[requests.Say] = field(default_factory=list)
    retry_at: float = 0.0
    done: deque[str] = field(default_factory=lambda: deque(maxlen=30))  # The keys of the latest.


@dataclass(slots=True)
class Lobby:
    tables: events.Tables | None = None
    after: str = ""  # The code that this page of tables follows.
    unfinished: list[events.UnfinishedGame] | None = None  # None has it asked for.
    who: events.Who | None = None
    who_after: str = ""  # The name that this page of people follows.
    caught_up: bool = False  # The log has what was said here before the player came.
    invitations: dict[str, str] = field(default_factory=dict)  # Who sent each, by its code.


@dataclass(slots=True)
class Turn:
    number: int | None = None
    opened_at: float = 0.0
    ends_at: float | None = None
    answered: bool = False  # A doubled Enter plays only one card.
    hinted: Card | None = None


@dataclass(slots=True)
class Table:
    view: View
    acted_at: float
    played_at: float = -inf  # The player last made a move of their own then.
    turn: Turn = field(default_factory=Turn)
    next_card: Card | None = None  # It was chosen while waiting.
    # The last turn that a bot took for the player, and its move.
    missed: tuple[int | None, Words] | None = None
    dealt_at: float | None = None
    moved_at: float | None = None
    result: View | None = None  # A finished round, while it is on show.
    result_at: float = -inf
    deal_unchecked: bool = False
    is_stale: bool = False  # The link has broken since its last snapshot.
    score_due: bool = False  # A game has ended, and the snapshot that counts it is on its way.
    stand_in_wanted: bool = False
    last_game: int | None = None  # The latest to end here. It outlasts a change of the rules.


@dataclass(slots=True)
class Tournament:
    snapshot: events.Tournament
    starts_at: float | None  # When the next game starts by itself.
    counted_at: float  # When the time until then was last shown anew.
    in_play: dict[str, events.TableInPlay]  # How far each table has got, by its code.

    @property
    def code(self) -> str:
        return self.snapshot.code

    @property
    def entrants(self) -> list[str]:
        return [each.name for each in self.snapshot.standings if not each.withdrawn]

    @property
    def count_down_at(self) -> float:
        left = 0 if self.starts_at is None else self.starts_at - self.counted_at
        return self.counted_at + (1 if left < 2 * MINUTE else 10) if left > 0 else inf

    @property
    def takes_part(self) -> bool:
        """Whether the player organises it or has entered it, and it is not over."""
        return (self.snapshot.entered or self.snapshot.organising) and self.snapshot.phase != "over"


@dataclass(slots=True)
class Session:
    role: Role
    progress: Progress
    route: Route
    auditor: Auditor
    me: Me = field(default_factory=Me)
    ways_in: WaysIn = field(default_factory=WaysIn)
    choose: events.Choose | None = None  # The server is asking who the player is.
    chosen: Chosen | None = None  # They have answered that.
    complaint: str = ""  # Why their answer was refused. It is shown once they are somewhere again.
    # Whether each of these players is to be muted, until the server says that it has stored that.
    mutes_unstored: dict[int, bool] = field(default_factory=dict)
    outage: events.Notice | None = None  # The server's own word on why nothing moves.
    outgoing: Outgoing = field(default_factory=Outgoing)
    pending: Pending = field(default_factory=Pending)
    polled: dict[str, float] = field(default_factory=dict)  # When each list was last asked for.
    copied: set[str] | None = None  # It is None where there is no home to copy games to.
    is_copied_whole: bool = False  # Even old games, which may have been voided, were looked at.
    daily: events.DailyResults | None = None
    lobby: Lobby = field(default_factory=Lobby)
    table: Table | None = None
    tournament: Tournament | None = None
    last_tournament: Tournament | None = None  # The one that has just closed.
    left_tournament: str = ""  # The code of one whose messages may still be on their way.

    @property
    def alone(self) -> bool:
        return self.role == "home"

    @property
    def own_server(self) -> bool:
        return self.alone or self.role == "host"

    @property
    def view(self) -> View | None:
        return self.table.view if self.table else None

    @property
    def code(self) -> str:
        """The code by which a friend comes here. It is empty in the lobby."""
        if self.table:
            return self.table.view.tournament or self.table.view.code
        return self.tournament.code if self.tournament else ""

    @property
    def room(self) -> str:
        """The code of the table that would hear a chat line. It is empty for the lobby."""
        return self.table.view.code if self.table else ""

    @property
    def in_mid_game(self) -> bool:
        view = self.view
        return bool(view and view.phase == "playing" and view.seat is not None and not view.lesson)

    @property
    def has_game_to_resume(self) -> bool:
        if (tournament := self.tournament) and tournament.takes_part:
            return tournament.snapshot.game > 0 or tournament.snapshot.held
        return self.table is not None and self.table.view.phase == "playing"

    @property
    def busy(self) -> bool:
        """Whether an answer is on its way, or a chat line is about to go."""
        waits = self.outgoing.waiting or self.pending.unanswered_since < inf
        return self.progress.online and bool(waits) and not self.outage

    def lose_tournament(self) -> None:
        self.last_tournament = self.tournament or self.last_tournament
        self.tournament = None
