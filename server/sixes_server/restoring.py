"""Opening stored tables and tournaments: when the server starts, and when a table is woken."""

from bisect import insort
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sixes_server.chat.feed import Feed
from sixes_server.lobby import stored_tables
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.results import past_games
from sixes_server.store.database import all_of, all_rows
from sixes_server.store.storage_errors import if_readable
from sixes_server.store.store import Store
from sixes_server.tables import saving
from sixes_server.tables.saving import StoredTable
from sixes_server.tournaments import timing
from sixes_server.tournaments.tournaments import Tournaments

_ASLEEP_BETWEEN_GAMES = """
    SELECT tables.code FROM tables LEFT JOIN games ON id = game
    WHERE sleepers NOT NULL AND (game IS NULL OR ended_at NOT NULL)
"""


@dataclass
class Restorer:
    store: Store
    feed: Feed
    lobby: Lobby
    tournaments: Tournaments
    clock: Callable[[], float]
    set_apart: list[str] = field(default_factory=list)  # It has the codes of what cannot be read.

    def open_what_was_open(self) -> None:
        """No sleeping table or finished game is read, so start-up stays quick as they pile up."""
        store = self.store
        database = store.reader
        query = "SELECT code FROM tables WHERE sleepers {} NULL"
        self.lobby.codes.asleep.update(all_of(database, query.format("NOT")))
        self.open_at_start(all_of(database, query.format("IS")))
        for code, state, saved_at in all_rows(database, "SELECT * FROM tournaments"):
            with self._or_set_apart("tournament", code):
                idle = max(0, store.uptime() - saved_at)
                each = self.tournaments.restore(state, idle, self.clock())
                each.recount(
                    past_games.shown_at(database, each.tonight.id, each.number, store.unix_time)
                )

    def open_at_start(self, codes: list[str]) -> None:
        """Open tables before the store runs, when its reader can be used directly."""
        for code in codes:
            self.open([stored_tables.read(self.store.reader, code, self.store)])

    def begin_new_evening(self) -> None:
        """Close all that has no game to go back to, at the server's start."""
        lobby = self.lobby
        self.open_at_start(all_of(self.store.reader, _ASLEEP_BETWEEN_GAMES))
        for table in list(lobby.tables.values()):
            if table.phase != "playing" and not table.kind.tournament:
                people = table.seating.everyone()
                lobby.close(table, "closed", untold=people)  # Last week's table is no news.
                for player in people:
                    lobby.release(player)
        for tournament in list(self.tournaments.by_code.values()):
            if not timing.under_way(tournament):
                self.tournaments.close(tournament, "closed")

    async def wake(self, wanted: Wanted) -> None:
        """Wake tables. They stay awake for as long as the caller awaits nothing."""
        found = await self.store.read(
            stored_tables.sleepers, wanted, self.store, about=lambda found: found.subjects
        )
        self.open(found.tables)

    def open(self, tables: list[StoredTable]) -> bool:
        """Open tables. Return whether anyone was notified, as when their place had run out."""
        latest = self.feed.latest
        for stored in tables:
            code = stored.code
            if code in self.lobby.codes.asleep:
                self.store.outbox.write(saving.WAKE, code, ("asleep", code), code=code)
            if code not in self.lobby.tables and code not in self.set_apart:
                with self._or_set_apart("table", code):
                    self.lobby.restore(stored, self.clock())
        return self.feed.latest != latest

    @contextmanager
    def _or_set_apart(self, what: str, code: str) -> Iterator[None]:
        """Pass over rows that make no sense. They stay, for a release that can read them."""
        with if_readable(f"{what} {code}"):
            yield
            return
        insort(self.set_apart, code)
        self.lobby.codes.reserve(code, origin="")
