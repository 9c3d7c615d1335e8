"""What a user may ask of their own home: to take games in, and to put its records right."""

import logging
from pathlib import Path

from msgspec import json

from sixes_protocol import durable, events, exports, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.saved_game import SavedGame, SavedPerson
from sixes_protocol.text import clean, name_key
from sixes_server.home import game_rows, names
from sixes_server.home.names import Names
from sixes_server.results import ledger, past_games
from sixes_server.sender import Sender
from sixes_server.store.database import all_rows, first_row

_HAS_PLAYED = "SELECT 1 FROM records WHERE player = ? AND counts"

log = logging.getLogger("sixes")


def owner(sender: Sender) -> None:
    """Refuse anyone else. The routing table uses it."""
    if not sender.player.owner:
        raise Refusal(Code.NOT_HOST, "That is only for your own home server.")


async def take_in(sender: Sender, request: requests.TakeIn) -> events.TakenIn:
    server = sender.server
    me = sender.player
    added = known = 0
    friends = []
    async with server.taking_in:  # Two windows could otherwise both add one game.
        for path in sorted(server.inbox.glob("*.jsonl")):
            header, games = _read(path)
            people = Names(server.players, server.outbox, await sender.read(names.read))
            own = _exporters_names(header, games)
            may_guess = not (
                request.is_named or await sender.read(first_row, _HAS_PLAYED, me.owner)
            )
            is_known = not {*people.own, name_key(me.name)}.isdisjoint(map(name_key, own))
            is_own = (
                header.whose != "theirs" if header.whose else is_known or (may_guess and bool(own))
            )
            friends += [] if is_own else own[:1]
            _learn_names(people, header, own, is_own=is_own)
            new = await _store(sender, people, header, games, is_own=is_own)
            added += new
            known += len(games) - new
            await sender.read(first_row, "SELECT 1")  # This raises unless they have been stored.
            durable.remove(path)
    server.outbox.write(names.NAME_OWNER, owner=me.owner, name=me.name)
    groups = names.groups(await sender.read(names.read), me.owner)
    return events.TakenIn(added, known, sorted(set(friends))[:1000], groups[:1000])


def _read(path: Path) -> tuple[exports.Header, list[SavedGame]]:
    try:
        header, _newline, lines = path.read_bytes().partition(b"\n")
        return json.decode(header, type=exports.Header), json.Decoder(SavedGame).decode_lines(lines)
    except (OSError, ValueError) as fault:
        log.error("%s cannot be read, and is set apart: %s", path, fault)
        path.replace(path.with_suffix(".damaged"))
        return exports.Header(whose="copy"), []


def _exporters_names(header: exports.Header, games: list[SavedGame]) -> list[str]:
    listed = header.people[0] if header.people else []
    played_as = (each.name for game in games for each in game.people if each.you)
    return list(dict.fromkeys(map(clean, (*listed, *played_as))))


def _learn_names(people: Names, header: exports.Header, own: list[str], *, is_own: bool) -> None:
    """Follow an export on who is who. A friend's cannot say who the user is."""
    for name in own:
        if is_own:
            people.claim(name)
        elif header.whose == "theirs":
            people.part(name)
    for group in [*([] if is_own else [own]), *header.people[1:]]:
        others = [name for name in map(clean, group) if name_key(name) not in people.own]
        for name in others[1:]:
            people.join(others[0], name)


async def _store(
    sender: Sender, people: Names, header: exports.Header, games: list[SavedGame], *, is_own: bool
) -> int:
    """Store the games that are new, and return how many those were."""

    def alias_of(person: SavedPerson) -> int:
        alias = people.alias(clean(person.name))
        return -alias if is_own and not person.you else alias

    server = sender.server
    numbers = dict(await sender.read(all_rows, game_rows.KNOWN))
    known = len(numbers)
    first = next(server.context.ids)
    for game in games:
        key = game_rows.key_of(game)
        if key not in numbers:
            numbers[key] = game_rows.store(server.context, game, alias_of)
        elif game.void or header.whose == "copy":
            server.outbox.write(ledger.VOID, game=numbers[key], void=game.void)
    server.outbox.write(names.RECOUNT, first=first)
    return len(numbers) - known


async def void(sender: Sender, request: requests.Void) -> None:
    if not await sender.read(past_games.has_ended, request.game):
        raise Refusal(Code.NO_SUCH_GAME, "There is no finished game of that number.")
    sender.server.outbox.write(ledger.VOID, game=request.game, void=request.void)
    sender.server.recount(None)


async def same_person(sender: Sender, request: requests.SamePerson) -> None:
    server = sender.server
    keep, other = request.name, request.other
    async with server.taking_in:
        people = Names(server.players, server.outbox, await sender.read(names.read))
        if not (people.knows(keep) and people.knows(other)):
            raise Refusal(Code.NO_SUCH_PLAYER, "Nobody in your games has that name.")
        if name_key(keep) == name_key(other):
            people.part(other)
        else:
            people.join(*((other, keep) if name_key(other) in people.own else (keep, other)))
        server.outbox.write(names.RECOUNT, first=next(server.context.ids))
        server.outbox.write(names.NAME_OWNER, owner=sender.player.owner, name=sender.player.name)
