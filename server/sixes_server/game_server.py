"""The whole server but for its sockets and its clock: bytes and the time in, frames out."""

import secrets
from functools import partial
from itertools import count
from random import Random

from sixes_protocol.errors import Refusal
from sixes_server.connections.bans import Bans
from sixes_server.connections.capacity import Capacity
from sixes_server.connections.connection import Connection, Wire
from sixes_server.connections.heartbeat import Heartbeat
from sixes_server.connections.output import Output
from sixes_server.connections.registry import Connections
from sixes_server.handlers.accounts import Accounts
from sixes_server.handlers.admission import Admission
from sixes_server.handlers.chat import Chat
from sixes_server.handlers.history import History
from sixes_server.handlers.router import Router
from sixes_server.handlers.routes import routing_table
from sixes_server.handlers.tables import Tables
from sixes_server.invitation import Invitation
from sixes_server.lobby import standings
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Players
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import GuessLimit
from sixes_server.settings import Settings
from sixes_server.store.journal import Journal
from sixes_server.store.pruning import Pruning
from sixes_server.store.records import Records
from sixes_server.table.context import Context
from sixes_server.table.game_ended import GameEndings


class GameServer:
    def __init__(self, settings: Settings, journal: Journal, rng: Random, now: float) -> None:
        """Each part is handed the parts that it uses, and none is handed the whole."""
        self.settings = settings
        self.door_secret = secrets.token_hex(32)
        self.invitation = Invitation()
        outbox = Outbox(settings.event_bytes)
        records = Records(journal)
        randomness = Randomness(rng)

        self.game_endings = GameEndings()
        self.game_endings.subscribe(partial(standings.count_game, outbox))
        ids = count(journal.last_id() + 1)
        context = Context(settings, outbox, randomness, ids, self.game_endings)
        self.players = Players(settings)
        self.lobby = Lobby(context, self.players)
        self.lobby.restore(journal.live_tables(), now)

        self.output = Output(outbox, journal, self.lobby)
        self.capacity = Capacity(settings)
        self.connections = Connections(self.lobby, self.output, self.capacity)
        self.bans = Bans(records.bans(), outbox)

        self._admission = Admission(
            settings=settings,
            players=self.players,
            lobby=self.lobby,
            connections=self.connections,
            capacity=self.capacity,
            output=self.output,
            records=records,
            bans=self.bans,
            password_guesses=GuessLimit(settings.guess_rate, settings.guess_burst),
            door_secret=self.door_secret,
            invitation=self.invitation,
        )
        code_guesses = GuessLimit(settings.guess_rate, settings.guess_burst)
        accounts = Accounts(
            settings=settings,
            players=self.players,
            lobby=self.lobby,
            connections=self.connections,
            outbox=outbox,
            records=records,
            bans=self.bans,
            code_guesses=code_guesses,
            randomness=randomness,
        )
        tables = Tables(settings, self.lobby, outbox, code_guesses)
        routes = routing_table(tables, Chat(settings), accounts, History(journal, records))
        self.router = Router(routes, self.lobby, self.output)

        self._heartbeat = Heartbeat(settings, self.connections, self.output)
        self._pruning = Pruning(settings, journal, now)
        self._stopped = False

    def connect(self, wire: Wire, address: str, now: float) -> Connection:
        connection = Connection(wire, address, self.settings, now)
        self.connections.add(connection)
        self._heartbeat.start(now)
        return connection

    def receive(self, connection: Connection, received: bytes, now: float) -> None:
        """What comes of it is stored and sent by the next `step`."""
        if connection.closed:
            return
        try:
            for fields in connection.unframer.feed(received):
                connection.heard_at = now
                if player := connection.player:
                    self.router.handle(connection, player, fields, now)
                elif not connection.closed:
                    self._admission.greet(connection, fields, now)
        except Refusal as refusal:
            self.connections.close(connection, refusal, now)

    def disconnect(self, connection: Connection, now: float) -> None:
        """Call this once for each `connect`, when its wire has ended."""
        self.connections.remove(connection, now)

    @property
    def deadline(self) -> float:
        """When `step` is next needed, if nothing arrives before."""
        if self.output.stalled:
            return min(self._heartbeat.due, self.output.retry_at)
        return min(self._heartbeat.due, self._pruning.due, self.lobby.deadline)

    def step(self, now: float) -> None:
        """Do what is due, store what has happened, and only then tell anyone."""
        if self._stopped:
            return
        if now >= self._heartbeat.due:
            self._heartbeat.beat(now)
        if self.output.stalled:
            if not self.output.recover(now):
                return
            self.lobby.restart_clocks(now)
        self.lobby.wake(now)
        if self.output.flush(now) and now >= self._pruning.due:
            self._pruning.run(now)

    def stop(self, now: float) -> None:
        self.output.flush(now)
        self._stopped = True
        self.output.notify(
            "stopping", "The server is stopping. Games are saved, and go on when it is back."
        )
        self.connections.close_all()
