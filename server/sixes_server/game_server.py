"""The server's parts, taken up from the database. `serving.py` has the tasks that run them."""

import logging
import secrets
from collections.abc import Callable
from itertools import count
from random import Random

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import fields_of
from sixes_server.alarms import Alarms
from sixes_server.chat import feed_rows
from sixes_server.chat.feed import LOBBY, Feed
from sixes_server.chat.lobby_chat import LobbyChat
from sixes_server.command_errors import EVERY_TIME
from sixes_server.connections.capacity import Capacity
from sixes_server.connections.connection import Connections
from sixes_server.connections.request_limit import RequestLimit
from sixes_server.daily import kind  # noqa: F401 (It adds its kind of table.)
from sixes_server.invitation import Invitation
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.bans import Bans
from sixes_server.players.players import Players
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import AddressLimit, ChatLimit, GuessLimit, StorageLimit
from sixes_server.settings import Settings
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.outbox import Batch, Link, Write
from sixes_server.store.storage_errors import if_readable, reading
from sixes_server.store.store import Store
from sixes_server.tables.context import Context
from sixes_server.tables.game import games
from sixes_server.tables.game_ended import GameEndings
from sixes_server.tournaments.entries import Entries
from sixes_server.tournaments.tournaments import Tournaments

_LAST_PLAYER = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'"
_SHOWS_A_TABLE = {
    "table", "status", "contributed", "dealt", "turn", "played", "passed", "round_over",
    "revealed", "game_over",
}  # fmt: skip
_SAYS_DONE = {"you", "move_code", "forgotten", "accepted", "invite_sent", "muted"}

log = logging.getLogger("sixes")


class GameServer:
    @reading()
    def __init__(
        self, settings: Settings, store: Store, rng: Random, clock: Callable[[], float]
    ) -> None:
        """Raises StorageError."""
        database = store.reader
        self.settings = settings
        self.store = store
        self.outbox = store.outbox
        self.clock = clock
        self.gateway_secret = secrets.token_hex(32)
        self.invitation = Invitation()

        self.request_limit = RequestLimit(settings)
        self.storage_limit = StorageLimit(settings, store.free_bytes)
        self.chat_limit = ChatLimit(settings, self.storage_limit)
        self.code_guesses = GuessLimit(settings.guess_rate, settings.guess_burst)
        self.password_guesses = GuessLimit(settings.guess_rate, settings.guess_burst)
        self.new_players = AddressLimit(
            "new players", settings.new_player_rate, settings.new_player_burst
        )
        self.capacity = Capacity(settings)
        self.bans = Bans(dict(all_rows(database, "SELECT who, label FROM bans")), self.outbox)

        self.alarms = Alarms()
        self.randomness = Randomness(rng)
        self.game_endings = GameEndings()
        self.feed = Feed(self.outbox, settings.chat_history, feed_rows.latest_number(database))
        context = Context(
            settings,
            self.outbox,
            self.feed,
            self.alarms,
            self.randomness,
            count(games.last_id(database) + 1),
            self.game_endings,
            self.storage_limit,
        )
        self.players = Players(settings, first_row(database, _LAST_PLAYER)[0])
        self.lobby = Lobby(context, self.players)
        self.lobby_chat = LobbyChat(self.feed, self.outbox, self.alarms, self.players)
        self.tournaments = Tournaments(context, self.lobby)
        self.entries = Entries(context, self.tournaments, self.lobby)
        self.connections = Connections(self.lobby, store)
        self.set_apart = self._restore()
        self.game_endings.subscribe(self.tournaments.game_ended)
        self.lobby.observers.append(self.entries)

    def _restore(self) -> list[str]:
        """Open the stored tables and tournaments. Return the codes of those that cannot be read.

        No other game is read, so start-up does not slow down as finished ones pile up.
        """
        database = self.store.reader
        uptime = self.store.uptime()
        now = self.clock()
        self.feed.recent[LOBBY].extend(feed_rows.lines_in(database, LOBBY, after=0))
        tables = all_rows(database, "SELECT * FROM tables ORDER BY saved_at DESC")
        for code, state, id, saved_at in tables:
            with if_readable(f"table {code}"):
                game = games.so_far(database, id) if id else None
                idle = max(0, uptime - max(saved_at, game.round.moved_at if game else 0))
                table = self.lobby.restore(state, game, idle, now)
                if lines := feed_rows.lines_in(database, code, table.chat_since):
                    self.feed.recent[code].extend(lines)
        tournaments = all_rows(database, "SELECT * FROM tournaments")
        for code, state, saved_at in tournaments:
            with if_readable(f"tournament {code}"):
                self.tournaments.restore(state, max(0, uptime - saved_at), now)

        # Their rows stay as they are, for a release that can read them, so their codes stay taken.
        stored = {code for code, *_ in tables + tournaments}
        set_apart = sorted(stored - {*self.lobby.tables, *self.tournaments.by_code})
        for code in set_apart:
            self.lobby.codes.reserve(code, origin="")
        return set_apart

    # As the store's listener

    def settle(self) -> None:
        self.tournaments.settle(self.clock())

    def cannot_save(self, why: Refusal) -> None:
        self.connections.tell_everyone_now(events.Notice(why.code, why.message, why.cause))

    def saving_again(self) -> None:
        log.warning("saving again: play goes on", extra=EVERY_TIME)
        message = "The server can save again. Play goes on."
        self.connections.tell_everyone_now(events.Notice("saving_again", message))
        self.lobby.restart_clocks(self.clock())
        self.tournaments.restart_clocks(self.clock())

    def rejected(self, write: Write, batch: Batch) -> None:
        """Such a write is a bug. It costs its own table or request, and is shown to nobody."""
        subject = write.about[:1]
        batches = batch, self.outbox.batch

        def withhold(link: Link, types: set[str]) -> None:
            for frames in (each.frames[link] for each in batches if link in each.frames):
                frames[:] = [each for each in frames if fields_of(each)["type"] not in types]

        match subject:
            case (str(code),) if table := self.lobby.tables.get(code):
                for each in batches:
                    each.writes[:] = [other for other in each.writes if other.about[:1] != subject]
                for link in table.seating.links():
                    withhold(link, _SHOWS_A_TABLE)
                self.lobby.close(table, "fault")
            case (int(id),) if (player := self.players.by_id.get(id)) and player.link:
                withhold(player.link, _SAYS_DONE)
                why = "A fault in the server kept that from being stored. Tell its administrator."
                self.outbox.tell(player.link, events.Error(Code.NOT_STORED, why))
