"""All that the client knows: one small type for each place where a player can be.

Each holds the next, so that nothing of a table outlives it, and nothing of a visit.
"""

from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Literal

from sixes_client.core import effects, intents
from sixes_client.core.address import Address, Found
from sixes_client.core.effects import Effect
from sixes_client.core.fairness import Auditor
from sixes_client.core.preferences import Preferences
from sixes_client.core.profile import Profile
from sixes_client.core.review import Review
from sixes_client.core.scenes import Exit, Page
from sixes_client.core.story import Story
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.cards import Card
from sixes_protocol.requests import Request
from sixes_protocol.saved_game import SavedRound
from sixes_protocol.text import NAME_CELLS, clean, clip, name_key
from sixes_protocol.view import View


@dataclass(slots=True)
class Home:
    nearby: list[Found] = field(default_factory=list)
    used: list[Address] = field(default_factory=list)
    unfinished: list[effects.ServerKind] = field(default_factory=list)


@dataclass(slots=True)
class Wish:
    """What to do on arrival."""

    request: Request | None = None
    start: bool = False  # deal at once
    queue: bool = False  # for a seat, at a table that has none
    afresh: bool = False  # give up a seat that is still held
    giving_up: str | None = None  # and a tournament, by its code
    resume: bool = False  # an unfinished game, without being asked
    found_again: bool = False  # on a server that this host had left running
    records: bool = False  # only look at past games


@dataclass(slots=True)
class Lobby:
    tables: events.Tables | None = None
    after: str = ""  # the code that this page of tables follows
    list_at: float = inf
    who: events.Who | None = None
    who_after: str = ""  # the name that this page of people follows
    who_at: float = -inf
    caught_up: bool = False  # with what was said here before the player came


@dataclass(slots=True)
class Turn:
    number: int | None = None
    opened_at: float = 0.0
    ends_at: float | None = None
    answered: bool = False  # so that a doubled Enter plays one card
    hinted: Card | None = None


@dataclass(slots=True)
class Table:
    view: View
    acted_at: float
    turn: Turn = field(default_factory=Turn)
    next_card: Card | None = None  # chosen while waiting
    dealt_at: float | None = None
    moved_at: float | None = None
    result: View | None = None  # a finished round, while it is on show
    result_at: float = -inf
    deal_unchecked: bool = False
    score_due: bool = False  # A game has ended, and the snapshot that counts it is on its way.
    stand_in_wanted: bool = False
    teaching: str = ""


@dataclass(slots=True)
class Tournament:
    code: str
    told: events.Tournament
    own: events.Entrant | None  # the player's row of the standings
    starts_at: float | None  # when the next game starts by itself
    counted_at: float  # when the time until then was last shown anew

    @property
    def takes_part(self) -> bool:
        """As more than a follower, so that the server keeps the player's place."""
        return (self.told.entered or self.told.organising) and self.told.phase != "over"


@dataclass(slots=True)
class Download:
    game: int
    rounds: list[SavedRound] = field(default_factory=list)
    ask_at: float = inf


@dataclass(slots=True)
class Visit:
    """Being at one server, in its lobby or at a table, and perhaps in a tournament."""

    # Alone on a private server; on one that closes with this client; or on someone else's.
    role: Literal["solo", "host", "guest"]
    wish: Wish
    auditor: Auditor
    password: str | None
    addresses: list[Address] = field(default_factory=list)  # the one to tell friends comes first
    ssh: Address | None = None  # the door, for friends
    web: str = ""  # the browser door's address, for friends
    web_port_taken: int | None = None  # so that there is none
    from_command: bool = False  # its failure is the command's
    typed: str = ""  # what was typed to get here, to give back if that fails
    link: Literal["new", "up", "down"] = "new"  # new until the server has let the player in
    retry_at: float = 0.0
    outage: str = ""  # the server's own word on why nothing moves
    arriving: bool = True  # until there is a lobby or a table to show
    name: str = ""
    move_code: str = ""
    features: list[str] = field(default_factory=list)
    held_at: str | None = None  # the table that holds a seat for this name; empty if private
    awaited: Request | None = None  # the look-up whose answer is still wanted
    period: intents.Period = "all"  # of the standings that were last asked for
    awaiting_pong: bool = False
    download: Download | None = None
    lobby: Lobby = field(default_factory=Lobby)
    table: Table | None = None
    tournament: Tournament | None = None
    left_tournament: str = ""  # its code
    invitations: dict[str, str] = field(default_factory=dict)  # who sent each, by its code

    @property
    def code(self) -> str:
        """By which a friend comes here; empty in the lobby."""
        if self.table:
            return self.table.view.tournament or self.table.view.code
        return self.tournament.code if self.tournament else ""

    @property
    def in_mid_game(self) -> bool:
        if self.table is None or self.table.view.lesson:
            return False
        return self.table.view.phase == "playing" and self.table.view.seat is not None


@dataclass(slots=True)
class TableForm:
    purpose: intents.Purpose
    table: requests.Create
    start: requests.Create  # as it was when the form opened
    games: int = requests.DEFAULT_GAMES  # of a tournament


@dataclass(slots=True)
class State:
    profile: Profile
    preferences: Preferences
    chance: Random  # for contributions to the deal: the operating system's, outside tests
    abilities: set[type[Effect]] = field(default_factory=set)  # of the runtime
    now: float = 0.0
    epoch: float = 0.0  # the Unix time at which the runtime's clock read 0
    place: Home | Visit = field(default_factory=Home)
    # Open over the place, the top one last. A page that is only named is made afresh each time.
    pages: list[intents.Open | Page | TableForm | Review] = field(default_factory=list)
    story: Story = field(default_factory=Story)
    remark: str = ""
    remarks: int = 0
    bells: int = 0
    replaying: bool = False  # a saved game, which is all that the player came for
    exit: Exit | None = None
    effects: list[Effect] = field(default_factory=list)  # of the update that is under way

    @property
    def visit(self) -> Visit | None:
        return self.place if isinstance(self.place, Visit) else None

    @property
    def table(self) -> Table | None:
        return self.place.table if isinstance(self.place, Visit) else None

    @property
    def top(self) -> intents.Open | Page | TableForm | Review | None:
        return self.pages[-1] if self.pages else None

    @property
    def has_home(self) -> bool:
        return effects.StartServer in self.abilities and not self.replaying

    @property
    def language(self) -> str:
        return self.profile.given_language or self.preferences.language or self.profile.language

    @property
    def deck(self) -> str:
        return self.preferences.deck or ("spanish" if self.language == "es" else "french")

    @property
    def own_name(self) -> str:
        """The one to ask a server for."""
        given, login = self.profile.given_name or "", self.profile.login
        names = map(clean, (given, self.preferences.name, login, _("Player")))
        return clip(next(filter(name_key, names)), NAME_CELLS)

    @property
    def return_code(self) -> str:
        return self.visit.move_code if self.visit and self.profile.keyless else ""

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, remark: str) -> None:
        self.remark = remark
        self.remarks += bool(remark)

    def send(self, request: Request) -> None:
        if self.visit and self.visit.link == "up":
            self.do(effects.Send(request))
        else:
            self.tell(_("Not connected. Try again when the connection is back."))
