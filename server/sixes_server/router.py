"""Taking a request along its route, so that refusals come in the protocol's order."""

import logging
from inspect import isawaitable
from typing import Any

from sixes_protocol.errors import Code, Refusal
from sixes_protocol.events import Done, Event
from sixes_protocol.framing import fields_of, frame, read_request, with_fields
from sixes_server.connections.connection import Connection, as_error
from sixes_server.game_server import GameServer
from sixes_server.players.handlers import admission
from sixes_server.routes import ROUTES, Route
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import StorageError

log = logging.getLogger("sixes")


async def handle(
    server: GameServer, connection: Connection, fields: dict[str, Any], *, may_skip_turn: bool
) -> None:
    """Answer one message. Raises a Refusal only to end a flood."""
    kind = fields.get("type")
    route = ROUTES.get(kind) if isinstance(kind, str) else None
    if not (route and route.is_quick and may_skip_turn):
        unsent = server.outbox.batch.frames.get(connection.wire, [])
        if sum(map(len, unsent)) > server.settings.unsent_bytes / 4:
            await server.store.flush()  # Answers that piled up would drop them as a slow reader.
        await server.request_limit.take_turn()
    player = connection.player
    id = fields.get("id")
    is_charged = False
    try:
        if id is not None and type(id) is not int:
            id = None
            raise Refusal(Code.BAD_MESSAGE, "`id` is a whole number.")
        request = read_request(fields)
        if player is None:
            await admission.greet(server, connection, request)
            _mark_answer(server, connection, id, first=0)
            return
        if route is None:
            raise Refusal(Code.BAD_MESSAGE, f"This server does not offer `{kind}`.")
        sender = Sender(server, connection, player)
        if route.wake:
            await route.wake(sender, request)
        if player.screen and not route.screens:
            raise Refusal(Code.BAD_MESSAGE, "A screen can only `watch`, `sync` and `leave`.")
        if route.needs_disk:
            server.store.check_saving()
        if route.first:
            route.first(sender, request)
        table = route.who(sender)
        if cost := route.cost if isinstance(route.cost, int) else route.cost(sender):
            server.request_limit.charge(connection.payer, cost, sender.now)
            is_charged = True
        if table:
            change = server.lobby.change
            answer = change(
                table, sender.now, route.handler, sender, request, is_move=route.is_move
            )
        else:
            answer = route.handler(sender, request)
        _answer(sender, route, await answer if isawaitable(answer) else answer, id)
        return
    except Refusal as raised:
        error = as_error(raised, str(kind)[:40] if kind and player and player.catches_up else None)
    except StorageError as fault:
        log.error("cannot read: %s", fault)
        error = as_error(fault.failing_to_read())

    framed = frame(error) if id is None else with_fields(frame(error), re=id)
    server.connections.reply(connection, framed)
    if player is None:
        connection.reading.cancel()
    elif not is_charged:
        server.request_limit.charge_for_refused(connection.payer, server.clock())


def _answer(sender: Sender, route: Route[Any], answer: Event | None, id: int | None) -> None:
    server = sender.server
    if answer:
        framed = server.outbox.within_limit(answer)
        framed = framed if id is None else with_fields(framed, re=id)
        server.connections.reply(sender.connection, framed, at_once=not route.needs_disk)
    server.settle()
    if not answer:
        _mark_answer(server, sender.connection, id, sender.frames_before)


def _mark_answer(server: GameServer, connection: Connection, id: int | None, first: int) -> None:
    """Repeat a request's `id` in the first message, other than `news`, that it has caused."""
    if id is None:
        return
    frames = server.outbox.batch.frames.get(connection.wire, [])
    for number in range(first, len(frames)):
        if fields_of(frames[number])["type"] != "news":
            frames[number] = with_fields(frames[number], re=id)
            return
    server.connections.reply(connection, with_fields(frame(Done()), re=id))
