"""Everything that is true of one tournament."""

from math import inf

from msgspec import Struct, field
from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.text import name_key
from sixes_protocol.values import FORGOTTEN_NAME, TournamentPhase
from sixes_server.players.players import Player
from sixes_server.results import tournament_standings
from sixes_server.results.ledger import Result, Results
from sixes_server.store.outbox import Link
from sixes_server.tables.kinds import Setup
from sixes_server.tables.seats.tonight import Tonight


class Entrant(Struct, omit_defaults=True):
    name: str
    sat_at: dict[int, str] = {}  # It has a table's code for each game.
    playing: bool = False
    withdrawn: bool = False
    address: str = ""  # They entered from here, and their tables count against it.
    attended: bool = False  # They have been online during a game of their own.


class Tournament(Struct, eq=False, dict=True):
    """Its fields are stored. Its tables store themselves."""

    code: str
    setup: Setup  # Its tables are opened with this.
    games: int
    organiser: Player | None  # It is None once they have gone.
    organiser_id: int  # It is 0 once they have deleted their record.
    organiser_name: str
    begun: int = 0  # This many games have begun.
    number: int = 0  # Its rows in the ledger have this, from its first game on.
    over: bool = False
    held: bool = False  # The next game waits for the organiser.
    results_kept: bool = False
    tonight: Tonight = field(default_factory=Tonight)  # It comes from the table it was made of.
    entrants: dict[int, Entrant] = {}  # Its keys are players' ids.
    tables: dict[str, bool] = {}  # These are this game's, each with whether it is still playing.
    removed: list[int] = []
    invited: list[int] = []
    # Whoever is told of it: the organiser, entrants and followers. With each, since when they have
    # been offline.
    members: dict[Player, float | None] = {}

    def __post_init__(self) -> None:
        # Everyone has been offline at once, and neither the organiser nor most entrants are back.
        self.adjourned = False
        self.results: list[Result] = []  # It is a copy of what the ledger says.
        self.ready_since: float | None = None  # It is set while the next game could start.
        self.deserted_since: float | None = None  # It is set while none of its people is online.
        # This is how it was last stored and sent, so that only a change is.
        self.saved = ""
        self.shown: events.Tournament | None = None
        self.shown_at = -inf
        self.shown_start = inf
        self.shown_progress: dict[Link, events.TableProgress] = {}

    @property
    def phase(self) -> TournamentPhase:
        if self.over:
            return "over"
        if any(self.tables.values()):
            return "playing"
        return "between" if self.begun else "waiting"

    @property
    def fewest_to_play(self) -> int:
        """How many entrants the next game takes.

        Once it has begun, the last one left may finish it.
        """
        return 1 if self.begun else 2

    def recount(self, results: Results) -> None:
        self.results = results.in_tournament
        if self.tonight.recount(results):
            self.shown = None

    def standings(self) -> list[events.Entrant]:
        """Return the standings, best first, with every player's id."""
        entrants = (
            events.Entrant(each.name, 0, 0, 0, withdrawn=each.withdrawn, player=id)
            for id, each in self.entrants.items()
        )
        return tournament_standings.standings(entrants, self.results)

    def is_entered(self, player: Player) -> bool:
        entrant = self.entrants.get(player.id)
        return entrant is not None and not entrant.withdrawn

    def belongs(self, player: Player) -> bool:
        """Return whether a player organises or has entered it, and does not merely follow it."""
        return player is self.organiser or self.is_entered(player)

    def binds(self, player: Player) -> bool:
        """Return whether it keeps a player from any other tournament."""
        return not self.over and self.belongs(player)

    def entered(self) -> list[Player]:
        return [player for player in self.members if self.is_entered(player)]

    def followers(self) -> list[Player]:
        return [player for player in self.members if not self.belongs(player)]

    def called(self, name: str) -> int | None:
        """Return the id of the entrant with this name.

        The name of one who has withdrawn may since have gone to another.
        """
        key = name_key(name)
        found = [id for id, each in self.entrants.items() if name_key(each.name) == key]
        return min(found, key=lambda id: self.entrants[id].withdrawn, default=None)

    def table_of(self, entrant: Entrant) -> str | None:
        """Return the code of the table at which an entrant is playing now."""
        return entrant.sat_at[self.begun] if entrant.playing else None

    # When one player takes another's place

    def give_place(self, holder: Player, newcomer: Player) -> None:
        """Give a newcomer the holder's place in the games to come. Points stay with the holder."""
        if entry := self.entrants.get(holder.id):
            self.entrants[newcomer.id] = replace(entry, sat_at=dict(entry.sat_at))
            entry.withdrawn = True
            entry.playing = False
        if holder is self.organiser:
            self.organiser = newcomer
            self.organiser_id = newcomer.id

    def remembered(self) -> set[int]:
        return {self.organiser_id, *self.entrants, *self.removed, *self.invited}

    def merge(self, keep: int, other: int) -> None:
        if entry := self.entrants.pop(other, None):
            kept = self.entrants.get(keep, entry)
            current = entry if kept.withdrawn else kept
            sat_at = kept.sat_at | entry.sat_at | current.sat_at
            attended = kept.attended or entry.attended
            self.entrants[keep] = replace(current, name=kept.name, sat_at=sat_at, attended=attended)
        for ids in (self.removed, self.invited):
            if other in ids:
                ids[ids.index(other)] = keep
        if self.organiser_id == other:
            self.organiser_id = keep

    def forget(self, id: int) -> None:
        """Take a deleted player's name away. Their results stay, as they do in the ledger.

        A tournament goes on by itself without its organiser.
        """
        if entry := self.entrants.pop(id, None):
            self.entrants[-id] = Entrant(FORGOTTEN_NAME, withdrawn=entry.withdrawn or not self.over)
        if self.organiser_id == id:
            self.organiser_id = 0
            self.organiser_name = FORGOTTEN_NAME
