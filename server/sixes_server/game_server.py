"""The whole server but for its sockets and its clock: bytes and the time in, frames out."""

import secrets
from functools import partial
from itertools import count
from random import Random

from msgspec.structs import replace

from sixes_protocol.children import PlayerAnswer, PlayerQuery
from sixes_server.connections.bans import Bans
from sixes_server.connections.capacity import Capacity
from sixes_server.connections.connection import Connection, Wire
from sixes_server.connections.heartbeat import Heartbeat
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.connections.request_limit import RequestLimit
from sixes_server.connections.request_queue import Stopwatch
from sixes_server.handlers.accounts import Accounts
from sixes_server.handlers.admission import Admission
from sixes_server.handlers.catching_up import CatchingUp
from sixes_server.handlers.daily_challenge import Daily
from sixes_server.handlers.entering import Entering
from sixes_server.handlers.finding_codes import Codes
from sixes_server.handlers.history import History
from sixes_server.handlers.intake import Intake
from sixes_server.handlers.making_room import Room
from sixes_server.handlers.move_codes import MoveCodes
from sixes_server.handlers.organising import Organising
from sixes_server.handlers.player_records import PlayerRecords
from sixes_server.handlers.practice import Practice
from sixes_server.handlers.router import Router
from sixes_server.handlers.routes import routing_table
from sixes_server.handlers.tables import Tables
from sixes_server.handlers.talking import Chat
from sixes_server.handlers.who_is_here import Presence
from sixes_server.lobby import counting_games
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.lobby_chat import LobbyChat
from sixes_server.messenger import Messenger
from sixes_server.outbox import Outbox
from sixes_server.players import Players
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import AddressLimit, ChatLimit, GuessLimit, StorageLimit
from sixes_server.settings import Settings
from sixes_server.store import chat_and_news
from sixes_server.store.facts import LOBBY
from sixes_server.store.journal import Journal
from sixes_server.store.pruning import Pruning
from sixes_server.store.records import Records
from sixes_server.store.storage_errors import if_readable
from sixes_server.table.context import Context
from sixes_server.table.game_ended import GameEndings
from sixes_server.tournament.entries import Entries
from sixes_server.tournament.tournaments import Tournaments
from sixes_server.ways_in import Invitation

# For how long one step wakes tables, and for how long it handles queued requests.
_SLICE_SECONDS = 0.002


class GameServer:
    def __init__(
        self, settings: Settings, journal: Journal, rng: Random, now: float, stopwatch: Stopwatch
    ) -> None:
        """Make the server's parts. Each is handed the parts that it uses, and none the whole."""
        self.settings = settings
        self._stopwatch = stopwatch
        self.door_secret = secrets.token_hex(32)
        self.invitation = Invitation()
        outbox = self.outbox = Outbox(settings.event_bytes)
        records = Records(journal)
        randomness = Randomness(rng)

        self.game_endings = GameEndings()
        self.game_endings.subscribe(partial(counting_games.count_game, outbox))
        ids = count(journal.last_id() + 1)
        self.messenger = Messenger(outbox, chat_and_news.latest_number(journal.database))
        storage_limit = StorageLimit(settings, journal.free_bytes)
        context = Context(
            settings, outbox, self.messenger, randomness, ids, self.game_endings, storage_limit
        )
        self.players = Players(settings, journal.last_player())
        self.lobby = Lobby(context, self.players)
        lines = chat_and_news.lines_by_room(journal.database)
        for code in journal.open_codes("tables"):
            with if_readable(f"table {code}"):
                self.lobby.restore(journal.live_table(code), lines[code], now)
        self._lobby_chat = LobbyChat(settings, self.lobby, outbox)
        self._lobby_chat.log.lines.extend(lines[LOBBY])

        self.tournaments = Tournaments(context, self.lobby)
        for code in journal.open_codes("tournaments"):
            with if_readable(f"tournament {code}"):
                self.tournaments.restore(journal.live_tournament(code), now)
        # Their rows stay as they are, for a release that can read them, so their codes stay taken.
        stored = {*journal.open_codes("tables"), *journal.open_codes("tournaments")}
        self.set_apart = sorted(stored - {*self.lobby.tables, *self.tournaments.by_code})
        for code in self.set_apart:
            self.lobby.codes.reserve(code, origin="")
        self.entries = Entries(context, self.tournaments, self.lobby)
        self.game_endings.subscribe(self.tournaments.game_ended)
        self.lobby.observers.append(self.entries)

        self.output = Output(outbox, journal, self.lobby)
        self.capacity = Capacity(settings)
        self.connections = Connections(self.lobby, self.output, self.capacity)
        self.bans = Bans(records.bans(), outbox)

        request_limit = RequestLimit(settings)
        code_guesses = GuessLimit(settings.guess_rate, settings.guess_burst)
        move_codes = MoveCodes(
            outbox=outbox,
            records=records,
            bans=self.bans,
            guesses=code_guesses,
            randomness=randomness,
        )
        catching_up = CatchingUp(
            lobby=self.lobby,
            lobby_chat=self._lobby_chat,
            messenger=self.messenger,
            outbox=outbox,
            journal=journal,
        )
        self.player_records = PlayerRecords(
            lobby=self.lobby,
            lobby_chat=self._lobby_chat,
            tournaments=self.tournaments,
            entries=self.entries,
            connections=self.connections,
            outbox=outbox,
            journal=journal,
            records=records,
        )
        admission = Admission(
            settings=settings,
            players=self.players,
            lobby=self.lobby,
            connections=self.connections,
            capacity=self.capacity,
            output=self.output,
            journal=journal,
            records=records,
            bans=self.bans,
            password_guesses=GuessLimit(settings.guess_rate, settings.guess_burst),
            new_players=AddressLimit(
                "new players", settings.new_player_rate, settings.new_player_burst
            ),
            limit=request_limit,
            door_secret=self.door_secret,
            invitation=self.invitation,
            outbox=outbox,
            move_codes=move_codes,
            catching_up=catching_up,
        )
        self.status_of = admission.status_of
        accounts = Accounts(
            lobby=self.lobby,
            entries=self.entries,
            connections=self.connections,
            outbox=outbox,
            records=records,
            move_codes=move_codes,
            player_records=self.player_records,
            catching_up=catching_up,
        )
        codes = Codes(self.lobby, self.tournaments, code_guesses)
        self._codes = codes
        room = Room(settings, self.lobby, self.tournaments, self.entries, storage_limit)
        entering = Entering(
            settings=settings,
            codes=codes,
            tournaments=self.tournaments,
            entries=self.entries,
            outbox=outbox,
            room=room,
        )
        organising = Organising(
            lobby=self.lobby,
            tournaments=self.tournaments,
            entries=self.entries,
            outbox=outbox,
            room=room,
        )
        tables = Tables(
            settings=settings,
            lobby=self.lobby,
            tournaments=self.tournaments,
            entries=self.entries,
            entering=entering,
            codes=codes,
            room=room,
        )
        presence = Presence(self.lobby, self._lobby_chat)
        chat = Chat(
            settings=settings,
            players=self.players,
            lobby=self.lobby,
            lobby_chat=self._lobby_chat,
            tournaments=self.tournaments,
            messenger=self.messenger,
            outbox=outbox,
            journal=journal,
            limit=ChatLimit(settings, storage_limit),
        )
        history = History(journal, records)
        daily = Daily(self.lobby, room, journal)
        practice = Practice(journal, records, outbox, randomness)
        routes = routing_table(
            tables,
            entering,
            organising,
            presence,
            chat,
            accounts,
            history,
            daily,
            practice,
            catching_up,
        )
        self.router = Router(routes, self.lobby, self.output, request_limit)
        self._intake = Intake(
            admission,
            self.router,
            self.connections,
            self.output,
            request_limit,
            stopwatch,
            self.tournaments.settle,
        )

        self._heartbeat = Heartbeat(settings, self.connections, self.output)
        self._pruning = Pruning(
            settings, journal, partial(_is_needed, self.players, self.bans), now
        )
        self._stopped = False

    def connect(self, wire: Wire, address: str, now: float) -> Connection:
        connection = Connection(wire, address, self.settings, now)
        self.connections.add(connection)
        self._heartbeat.start(now)
        return connection

    def receive(self, connection: Connection, received: bytes, now: float) -> None:
        """Take in some bytes. The next `step` stores and sends what comes of them.

        Read no more from a connection while its inbox holds anything.
        """
        if not connection.closed:
            self._intake.receive(connection, received, now)

    def disconnect(self, connection: Connection, now: float) -> None:
        """Call this once for each `connect`, when its wire has ended."""
        self.connections.remove(connection, now)

    def answer_door(self, query: PlayerQuery, now: float) -> PlayerAnswer:
        answer = self.status_of(query.token)
        # Where there is a password, nobody learns anything about the tables without it.
        if answer.status == "new" and query.code and not self.settings.password:
            return replace(answer, wrong_code=self._codes.is_wrong(query.code, query.address, now))
        return answer

    @property
    def deadline(self) -> float:
        """When `step` is next needed, if nothing arrives before."""
        heartbeat = self._heartbeat
        queue = self._intake.queue
        if self.output.stalled:
            return min(heartbeat.due, queue.due, self.output.retry_at)
        return min(
            heartbeat.due,
            queue.due,
            self._pruning.due,
            self.lobby.deadline,
            self.tournaments.deadline,
            self._lobby_chat.due,
        )

    def step(self, now: float) -> None:
        """Do a slice of what is due, store what has happened, and only then tell anyone."""
        if self._stopped:
            return
        output = self.output
        queue = self._intake.queue
        if now >= self._heartbeat.due:
            self._heartbeat.beat(now)
        self.tournaments.settle(now)  # Drops and the owner's commands may have changed one.
        if output.stalled and output.recover(now):
            self.lobby.restart_clocks(now)
            self.tournaments.restart_clocks(now)
        if now >= queue.due:
            if not output.stalled:
                output.flush(now)  # Moves that have just been made do not wait for the queue.
            queue.work(now, _SLICE_SECONDS)
        if output.stalled:
            return
        if now >= self.lobby.deadline:
            self._wake_tables(now)
        if now >= self.tournaments.deadline:
            self.tournaments.wake(now)
        if now >= self._lobby_chat.due:
            self._lobby_chat.deliver(now)
        if output.flush(now) and now >= self._pruning.due:
            self._pruning.run(now)

    def _wake_tables(self, now: float) -> None:
        until = self._stopwatch() + _SLICE_SECONDS
        self.lobby.wake(now, has_time=lambda: self._stopwatch() < until)

    def stop(self, now: float) -> None:
        self.tournaments.settle(now)
        self.output.flush(now)
        self._pruning.stop()
        self._stopped = True
        self.output.notify(
            "stopping", "The server is stopping. Games are saved, and go on when it is back."
        )
        self.connections.close_all()


def _is_needed(players: Players, bans: Bans, id: int) -> bool:
    """Return whether pruning this player would take their place from them, or lift their ban."""
    return id in players.by_id or bans.has_player(id)
