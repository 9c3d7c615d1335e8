"""Opens, wakes and closes tournaments, and follows what happens to their tables and people.

`Tournaments.change` is the only way to change one. It leaves the tournament to be settled, which
works out what follows, saves it and tells everyone. That happens before the next commit, but not at
once, because the lobby reports in the midst of changing a table, when no other may be touched.
"""

import logging
from collections import defaultdict
from collections.abc import Callable
from math import inf
from typing import TypeVarTuple

from msgspec.structs import replace

from sixes_protocol import events
from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Refusal
from sixes_server.lobby.codes_in_use import for_log
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player, Players
from sixes_server.store.outbox import Outbox, as_json
from sixes_server.tables import saving
from sixes_server.tables.context import Context
from sixes_server.tables.kinds import Setup
from sixes_server.tables.table import Table
from sixes_server.tournaments import games, members, messages, timing
from sixes_server.tournaments.tournament import Tournament

log = logging.getLogger("sixes")

_Arguments = TypeVarTuple("_Arguments")
_SAVE = "REPLACE INTO tournaments VALUES (:code, :state, :uptime)"
DELETE = "DELETE FROM tournaments WHERE code = :code"
_KEEP_RESULTS = """
    INSERT INTO results VALUES (NULL, :code, :now, :organiser, :tournament);
    INSERT INTO placings (result, player, name, withdrawn)
    SELECT (SELECT max(id) FROM results), value ->> 0, value ->> 1, value ->> 2
    FROM json_each(:rows);
"""


class Tournaments:
    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._settings = context.settings
        self._outbox = context.outbox
        self._context = context
        self._lobby = lobby
        self._feed = context.feed
        self._alarms = context.alarms
        # Each has those who asked to be shown it.
        self._changed: defaultdict[Tournament, list[Player]] = defaultdict(list)
        self.by_code: dict[str, Tournament] = {}

    def find(self, code: str) -> Tournament | None:
        return self.by_code.get(plain_code(code))

    def of(self, player: Player) -> Tournament | None:
        """Return the tournament that a player organises, has entered or follows."""
        return self.by_code.get(player.tournament or "")

    def of_table(self, table: Table) -> Tournament | None:
        return self.by_code.get(table.kind.tournament or "")

    def open(self, code: str, setup: Setup, games: int, organiser: Player) -> Tournament:
        """Open a tournament. Its organiser has yet to be made a member."""
        setup = replace(setup, take_turns=False)  # Everyone plays every game.
        tournament = Tournament(code, setup, games, organiser, organiser.id, organiser.name)
        self._add(tournament)
        log.info("%s opened tournament %s", organiser.name, for_log(code, setup))
        return tournament

    def restore(self, state: str, idle: float, now: float) -> Tournament:
        tournament = _restore(state, self._lobby.players, idle, now)
        self._add(tournament)
        for code in tournament.tables.keys() - self._lobby.tables.keys():
            games.end_at(tournament, code)
        return tournament

    def _add(self, tournament: Tournament) -> None:
        self.by_code[tournament.code] = tournament
        self._lobby.codes.reserve(tournament.code, tournament.setup.origin)
        self._unsettle(tournament)

    def close(self, tournament: Tournament, reason: events.Closing) -> None:
        if self.by_code.pop(tournament.code, None) is None:
            return
        lobby = self._lobby
        games.void_unfinished_game(tournament, self._context)
        _keep_results(tournament, self._outbox)
        at_no_table = [each for each in tournament.members if not lobby.table_of(each)]
        games.close_tables(tournament, lobby, reason, finished_too=True)
        for player in at_no_table:
            self._outbox.tell(player.link, events.Left(reason))
        for player in tournament.members:
            self._feed.notify(player, "tournament_closed", tournament.code)
            player.tournament = None
            lobby.release(player)
        self._withdraw_invitations(tournament)
        lobby.codes.free(tournament.code)
        self._alarms.cancel(tournament)
        self._outbox.write(DELETE, code=tournament.code)
        log.info("tournament %s closed: %s", for_log(tournament.code, tournament.setup), reason)

    def _withdraw_invitations(self, tournament: Tournament) -> None:
        while tournament.invited:
            self._lobby.uninvite(tournament.invited.pop(), tournament.code)

    # Games

    def next_game(self, tournament: Tournament, now: float) -> None:
        """Seat everyone who is free, and deal. A Refusal comes before any change."""
        self.change(tournament, games.begin, self._lobby, self._context, now)
        for player in tournament.entered():
            if tournament.begun not in tournament.entrants[player.id].sat_at:
                self._feed.notify(player, "sat_out", tournament.code)

    def end(self, tournament: Tournament) -> None:
        self.change(tournament, games.end_early, self._lobby, self._context)

    def dismiss(self, tournament: Tournament, follower: Player) -> None:
        """End the hold on the place of a follower who is offline."""
        self._feed.notify(follower, "tournament_absent", tournament.code)
        self.change(tournament, members.remove, follower, self._lobby)

    # Changing a tournament

    def change(
        self,
        tournament: Tournament,
        action: Callable[[Tournament, *_Arguments], None],
        *arguments: *_Arguments,
    ) -> None:
        """Run an action on a tournament, and have it settled and saved before the next commit."""
        action(tournament, *arguments)
        self._unsettle(tournament)

    def show(self, tournament: Tournament, player: Player) -> None:
        """Have a player sent the tournament, even if nothing has changed."""
        if player not in self._changed[tournament]:
            self._changed[tournament].append(player)
        self._outbox.wake()

    def _unsettle(self, tournament: Tournament) -> None:
        self._changed.setdefault(tournament, [])
        self._outbox.wake()

    def settle(self, now: float) -> None:
        """Work out what follows from each change, and save it.

        A fault closes only its own tournament.
        """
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
        for follower, due in timing.followers_due(tournament, settings).items():
            if now >= due:
                self.dismiss(tournament, follower)
        if tournament.over:
            self._withdraw_invitations(tournament)
            _keep_results(tournament, self._outbox)
        timing.review(tournament, now)
        if now >= timing.starts_at(tournament, settings):
            try:
                self.next_game(tournament, now)
            except Refusal:  # Its entrants are playing elsewhere, or the server is full.
                tournament.ready_since = now
        games.keep_going(tournament, self._lobby, now)
        start = timing.starts_at(tournament, settings)
        end = timing.closes_at(tournament, settings)
        _save(tournament, self._outbox)
        next_broadcast = messages.changes(tournament, self._context, start, askers, now)
        next_look = messages.show_progress(tournament, self._lobby, self._outbox, askers, now)
        if now >= end:
            self.close(tournament, "empty" if end == -inf else "expired")
        else:
            holds = timing.followers_due(tournament, settings).values()
            due = min(start, end, next_broadcast, next_look, *holds)
            self._alarms.ring_by(tournament, due, lambda now: self._unsettle(tournament))

    def restart_clocks(self, now: float) -> None:
        for tournament in self.by_code.values():
            self.change(tournament, timing.restart, now)


def _save(tournament: Tournament, outbox: Outbox) -> None:
    if (state := saving.encode(tournament)) != tournament.saved:
        outbox.write(_SAVE, tournament.code, code=tournament.code, state=state)
        tournament.saved = state


def _restore(state: str, players: Players, idle: float, now: float) -> Tournament:
    """Rebuild a stored tournament, with everyone offline. It keeps its age."""
    tournament, people = saving.decode(state, Tournament, players.by_id.get)
    tournament.members = {each: now for each in tournament.members if not each.screen}
    for player in people:
        if not (player.screen or player.id in players.by_id):
            players.restore(player)
        player.tournament = tournament.code
    # One that is not under way is kept only briefly, and people need time to come back to it.
    tournament.deserted_since = now - idle * timing.under_way(tournament)
    tournament.saved = saving.encode(tournament)
    return tournament


def _keep_results(tournament: Tournament, outbox: Outbox) -> None:
    """Store who entered, so that the standings outlast the tournament. It is done once."""
    if not tournament.results_kept and any(each.games for each in tournament.standings()):
        tournament.results_kept = True
        rows = [(id, each.name, each.withdrawn) for id, each in tournament.entrants.items()]
        whose = {"organiser": tournament.organiser_id, "tournament": tournament.number}
        outbox.write(_KEEP_RESULTS, code=tournament.code, rows=as_json(rows), **whose)
