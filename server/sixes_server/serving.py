"""The server's tasks: one for each connection, the store's, the timers', pruning and recounts."""

import logging
from collections.abc import Hashable
from math import inf

import trio

from sixes_protocol import events
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.framing import Unframer, frame
from sixes_server import pruning, router
from sixes_server.connections.connection import Connection
from sixes_server.game_server import GameServer
from sixes_server.results import past_games
from sixes_server.results.ledger import Results
from sixes_server.store.storage_errors import StorageError

_ALARMS_AT_ONCE = 16  # Moves that have arrived are then read, before any more tables are woken.

log = logging.getLogger("sixes")


async def run(server: GameServer, stop: trio.Event) -> None:
    """Run until `stop` is set. Then store what is left, tell everyone, and stop reading them."""
    async with trio.open_nursery() as storing:
        storing.start_soon(server.store.run, server)
        async with trio.open_nursery() as timers:
            timers.start_soon(_ring_alarms, server)
            timers.start_soon(pruning.prune_forever, server)
            timers.start_soon(_recount_forever, server)
            await stop.wait()
            timers.cancel_scope.cancel()

        message = "The server is stopping. Games are saved, and go on when it is back."
        for connection in server.connections.by_link.values():
            if connection.player:
                log.info("%s disconnected", connection.player.name or "a screen")
                connection.player = None  # Their tables stay as they were saved.
                server.connections.close(connection, events.Notice("stopping", message), 0)
            connection.reading.cancel()
        pruning.save_uptime(server)
        await server.store.flush()
        storing.cancel_scope.cancel()


async def _ring_alarms(server: GameServer) -> None:
    alarms = server.alarms
    while True:
        with trio.CancelScope(deadline=alarms.earliest) as sleeping:
            alarms.on_earlier = lambda deadline: setattr(sleeping, "deadline", deadline)
            await trio.sleep_forever()
        await server.store.until_saving()
        for _ in range(_ALARMS_AT_ONCE):
            alarms.ring(trio.current_time())


async def serve_connection(server: GameServer, connection: Connection) -> None:
    """Handle a connection's requests in order, until it ends and has been sent its last frame.

    A fault ends this connection and no other.
    """
    connections = server.connections
    connections.by_link[connection.wire] = connection
    try:
        with connection.reading:
            await _handle_requests(server, connection)
    except Refusal as refusal:
        connections.close(connection, refusal, trio.current_time())
    except Exception:
        log.exception("the connection from %s failed and was closed", connection.address)
    finally:
        connections.sign_out(connection, trio.current_time())
        del connections.by_link[connection.wire]
    if server.store.holds_frames_for(connection.wire):
        await server.store.flush()


async def _handle_requests(server: GameServer, connection: Connection) -> None:
    unframer = Unframer(server.settings.request_bytes)
    heard_at = trio.current_time()
    # No more is read until these are handled, so TCP slows down whoever sends too much.
    while received := await _receive(server, connection, heard_at):
        is_first = True
        for fields in unframer.feed(received):
            await router.handle(server, connection, fields, may_skip_turn=is_first)
            if connection.reading.cancel_called:
                return
            is_first = False
            heard_at = trio.current_time()


async def _receive(server: GameServer, connection: Connection, heard_at: float) -> bytes:
    """Wait for bytes, and ping a player who is quiet. Raises a Refusal if they stay so."""
    settings = server.settings
    if connection.player:
        what, limit, between_pings = "silence", settings.dead_seconds, settings.ping_seconds
    else:
        what, limit, between_pings = "saying `hello`", settings.hello_seconds, inf
    ping_at = max(heard_at + between_pings, trio.current_time())
    while True:
        with trio.move_on_at(min(ping_at, heard_at + limit)):
            return await connection.wire.receive()
        if ping_at >= heard_at + limit:
            raise Refusal(Code.TOO_SLOW, f"The limit for {what} is {limit:g} s.")
        server.connections.reply(connection, frame(events.Ping()), at_once=True)
        ping_at += between_pings


async def _recount_forever(server: GameServer) -> None:
    """Read the scores of open tables and tournaments again, once the ledger has been changed.

    Each keeps a copy of its results, and adds any game that ends there. Nothing else mends that.
    """
    async for key in server.recounts:
        await server.store.until_saving()
        try:
            for table in list(server.lobby.tables.values()):
                tonight = table.tonight
                is_hit = key in (None, table.code) or key in tonight.scores
                if is_hit and tonight.recount(await _read_scores(server, tonight.id, 0)):
                    server.lobby.change(table, server.clock(), table.show_to_all)
            for each in list(server.tournaments.by_code.values()):
                scorers = (result.player for result in each.results)
                if key in (None, *each.tables, *each.tonight.scores, *scorers):
                    each.recount(await _read_scores(server, each.tonight.id, each.number))
                    server.tournaments.note_change(each)
        except StorageError as error:
            log.error("cannot read the scores: %s", error)


async def _read_scores(server: GameServer, evening: int, tournament: int) -> Results:
    subjects: set[Hashable] = {("results", evening), ("results", tournament)}
    now = server.store.unix_time
    return await server.store.read(
        past_games.shown_at, evening, tournament, now, about=lambda _: subjects
    )
