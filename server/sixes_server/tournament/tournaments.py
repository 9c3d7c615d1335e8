"""Opens, wakes and closes tournaments, and follows what happens to their tables and people.

A change only marks its tournament. `settle` then works out what follows, saves it and tells
everyone. That happens outside any change to a table, and before the next commit.
"""

import logging
from collections import defaultdict
from math import inf

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.errors import Refusal
from sixes_protocol.text import plain_code
from sixes_server.lobby.alarms import Alarms
from sixes_server.lobby.lobby import Lobby, for_log
from sixes_server.players import Player
from sixes_server.store import facts
from sixes_server.table.context import Context
from sixes_server.table.game_ended import GameEnded
from sixes_server.table.table import Table
from sixes_server.tournament import broadcast, games, saving, scoring, timing
from sixes_server.tournament.tournament import Tournament

log = logging.getLogger("sixes")


class Tournaments:
    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._settings, self._outbox = context.settings, context.outbox
        self._randomness, self._lobby = context.randomness, lobby
        self._alarms = Alarms()
        self._changed: defaultdict[Tournament, list[Player]] = defaultdict(list)  # with who asked
        self.by_code: dict[str, Tournament] = {}

    def find(self, code: str) -> Tournament | None:
        return self.by_code.get(plain_code(code))

    def of(self, player: Player) -> Tournament | None:
        """The one that they organise, have entered or follow."""
        return self.by_code.get(player.tournament or "")

    def of_table(self, table: Table) -> Tournament | None:
        return self.by_code.get(table.setup.tournament or "")

    def open(self, code: str, setup: facts.Setup, games: int, organiser: Player) -> Tournament:
        """The organiser has yet to be made a member."""
        setup = replace(setup, take_turns=False)  # Everyone plays every game.
        tournament = Tournament(code, setup, games, organiser, organiser.id, organiser.name)
        self._add(tournament)
        log.info("%s opened tournament %s", organiser.name, for_log(code, setup))
        return tournament

    def restore(self, live_tournaments: list[facts.LiveTournament], now: float) -> None:
        for live in live_tournaments:
            tournament = saving.restore(live, self._lobby.players, now)
            self._add(tournament)
            for code in tournament.tables.keys() - self._lobby.tables.keys():
                games.end_at(tournament, code)

    def _add(self, tournament: Tournament) -> None:
        self.by_code[tournament.code] = tournament
        self._lobby.reserve(tournament.code, tournament.setup.origin)
        self.mark(tournament)

    def close(self, tournament: Tournament, reason: str) -> None:
        if self.by_code.pop(tournament.code, None) is None:
            return
        lobby = self._lobby
        at_no_table = [each for each in tournament.members if not lobby.table_of(each)]
        games.close_tables(tournament, lobby, reason, finished_too=True)
        for player in at_no_table:
            self._outbox.tell(player.link, events.Left(reason))
        for player in tournament.members:
            player.tournament = None
            lobby.release(player)
        lobby.unreserve(tournament.code)
        self._alarms.cancel(tournament.code)
        self._outbox.record(facts.TournamentClosed(tournament.code))
        log.info("tournament %s closed: %s", for_log(tournament.code, tournament.setup), reason)

    # Games

    def next_game(self, tournament: Tournament, now: float) -> None:
        """Raises a Refusal before any change."""
        games.begin(tournament, self._lobby, self._settings, self._randomness.fresh(), now)
        tournament.ready_since = None
        self.mark(tournament)

    def end(self, tournament: Tournament) -> None:
        games.close_tables(tournament, self._lobby, "closed", finished_too=False)
        tournament.over = True
        self.mark(tournament)

    def game_ended(self, ended: GameEnded) -> None:
        if tournament := self.by_code.get(ended.setup.tournament or ""):
            scoring.score(tournament, ended)
            games.end_at(tournament, ended.table)
            self.mark(tournament)

    def table_closed(self, table: Table) -> None:
        if tournament := self.of_table(table):
            games.end_at(tournament, table.code)
            self.mark(tournament)

    # What follows a change

    def mark(self, tournament: Tournament, asker: Player | None = None) -> None:
        """An asker is shown the tournament even if nothing has changed."""
        askers = self._changed[tournament]
        if asker and asker not in askers:
            askers.append(asker)

    def settle(self, now: float) -> None:
        """A fault closes that tournament and no other."""
        while self._changed:
            tournament, askers = self._changed.popitem()
            try:
                if self.by_code.get(tournament.code) is tournament:
                    self._settle(tournament, askers, now)
            except Exception:
                log.exception("tournament %s failed", for_log(tournament.code, tournament.setup))
                self.close(tournament, "fault")

    def _settle(self, tournament: Tournament, askers: list[Player], now: float) -> None:
        settings = self._settings
        timing.review(tournament, now)
        if now >= timing.starts_at(tournament, settings):
            try:
                self.next_game(tournament, now)
            except Refusal:  # Its entrants are playing elsewhere, or the server is full.
                tournament.ready_since = now
        games.keep_going(tournament, self._lobby, now)
        start, end = timing.starts_at(tournament, settings), timing.closes_at(tournament, settings)
        saving.save(tournament, self._outbox)
        news = broadcast.changes(tournament, self._outbox, start, askers, now)
        if now >= end:
            self.close(tournament, "empty" if end == -inf else "expired")
        else:
            self._alarms.ring_by(tournament.code, min(start, end, news))

    @property
    def deadline(self) -> float:
        return -inf if self._changed else self._alarms.earliest

    def wake(self, now: float) -> None:
        for code in self._alarms.take_due(now):
            self.mark(self.by_code[code])
        self.settle(now)

    def restart_clocks(self, now: float) -> None:
        for tournament in self.by_code.values():
            timing.restart(tournament, now)
            self.mark(tournament)
