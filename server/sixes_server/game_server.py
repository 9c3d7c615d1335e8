"""The server's parts, taken up from the database. `serving.py` has the tasks that run them."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from math import inf
from pathlib import Path
from random import Random

import trio

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.exports import INBOX
from sixes_protocol.framing import fields_of
from sixes_server.alarms import Alarms
from sixes_server.chat import feed_rows
from sixes_server.chat.feed import LOBBY, Feed
from sixes_server.chat.lobby_chat import LobbyChat
from sixes_server.command_errors import EVERY_TIME
from sixes_server.connections.connection import Connections
from sixes_server.connections.limits import Capacity, RequestLimit
from sixes_server.daily import kind  # noqa: F401 (It adds its kind of table.)
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.bans import Bans
from sixes_server.players.players import OWNER_KEY, Players
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import AddressLimit, ChatLimit, GuessLimit, StorageLimit
from sixes_server.restoring import Restorer
from sixes_server.settings import Settings
from sixes_server.store.database import all_rows, first_row
from sixes_server.store.outbox import Batch, Link, Write
from sixes_server.store.storage_errors import reading
from sixes_server.store.store import Store
from sixes_server.tables.context import Context
from sixes_server.tables.game import games
from sixes_server.tournaments.entries import Entries
from sixes_server.tournaments.tournaments import Tournaments

_LAST_PLAYER_AND_OWNER = f"""
    SELECT (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'),
        (SELECT coalesce(max(id), 0) FROM players WHERE name_key = '{OWNER_KEY}')
"""
_SHOWS_A_TABLE = {
    "table", "status", "contributed", "dealt", "turn", "played", "passed", "round_over",
    "revealed", "game_over",
}  # fmt: skip
_SAYS_DONE = {"you", "move_code", "forgotten", "accepted", "invite_sent", "muted"}

log = logging.getLogger("sixes")


@dataclass
class Invitation:
    name: str = ""
    addresses: list[str] = field(default_factory=list)  # The likeliest comes first.
    ssh_port: int | None = None
    ssh_alias: str = ""  # `ssh` files the gateway's key under this, and not under its address.
    web_port: int | None = None
    web_url: str | None = None

    @property
    def address(self) -> str | None:
        """The likeliest address, or None if only this machine can connect."""
        return self.addresses[0] if self.addresses else None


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
        self.inbox = Path(INBOX)
        self.taking_in = trio.Lock()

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
        self.feed = Feed(self.outbox, settings.chat_history, feed_rows.latest_number(database))
        recounts, self.recounts = trio.open_memory_channel[str | int | None](inf)
        self.recount = recounts.send_nowait
        last_game, last_round = games.last_ids(database)
        self.context = context = Context(
            settings,
            self.outbox,
            self.feed,
            self.alarms,
            self.randomness,
            count(last_game + 1),
            count(last_round + 1),
            self.storage_limit,
            store.unix_time,
            self.recount,
        )
        self.players = Players(settings, *first_row(database, _LAST_PLAYER_AND_OWNER))
        self.lobby = Lobby(context, self.players)
        self.lobby_chat = LobbyChat(self.feed, self.outbox, self.alarms, self.players)
        self.tournaments = Tournaments(context, self.lobby)
        self.entries = self.lobby.observer = Entries(context, self.tournaments, self.lobby)
        self.connections = Connections(self.lobby, store)
        self.feed.recent[LOBBY].extend(feed_rows.lines_in(database, LOBBY, after=0))
        self.stored = Restorer(store, self.feed, self.lobby, self.tournaments, clock)
        self.stored.open_what_was_open()

    # As the store's listener

    def settle(self) -> None:
        self.tournaments.settle(self.clock())
        self.lobby.let_sleep(self.clock())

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
