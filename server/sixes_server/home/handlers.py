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
from sixes_server.store.outbox import as_json

_HAS_PLAYED = "SELECT 1 FROM records WHERE player = ? AND counts"

log = logging.getLogger("sixes")


def owner(sender: Sender) -> None:
    """Refuse anyone else. The routing table uses it."""
    if not sender.player.owner:
        raise Refusal(Code.NOT_HOST, "That is only for your own home server.")


async def take_in(sender: Sender, request: requests.TakeIn) -> events.TakenIn:
    server = sender.server
    me = sender.player
    added = known = corrections = 0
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
            corrections += _learn_names(people, header, own, is_own=is_own)
            new, changed = await _store(sender, people, games, is_own=is_own)
            corrections += changed
            added += new
            known += len(games) - new
            await sender.read(first_row, "SELECT 1")  # This raises unless they have been stored.
            durable.remove(path)
    server.outbox.write(names.NAME_OWNER, owner=me.owner, name=me.name)
    stored = await sender.read(names.read)
    groups = names.groups(stored, me.owner)[:1000]
    corrected = {name: at for _id, name, _player, at in stored if at}
    return events.TakenIn(added, known, sorted(set(friends))[:1000], groups, corrected, corrections)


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


def _learn_names(people: Names, header: exports.Header, own: list[str], *, is_own: bool) -> int:
    """Follow an export on who is who, and return how many of its corrections were new.

    A friend's cannot say who the user is.
    """
    for name in own:
        if is_own:
            people.claim(name)
        elif header.whose == "theirs":
            people.part(name)
    later = {
        name: at
        for name, at in zip(map(clean, header.corrected), header.corrected.values(), strict=True)
        if name_key(name) not in people.own and at > people.corrected.get(name_key(name), 0)
    }
    for name, at in later.items():
        people.part(name)
        people.note_correction(name, at)
    for group in [*([] if is_own else [own]), *header.people[1:]]:
        others = [name for name in map(clean, group) if name_key(name) not in people.own]
        for name in others[1:]:
            if name in later or not people.corrected.get(name_key(name)):
                people.join(others[0], name)
    return len(later)


async def _store(
    sender: Sender, people: Names, games: list[SavedGame], *, is_own: bool
) -> tuple[int, int]:
    """Store the games that are new, and correct the others. Return how many of each."""

    def alias_of(person: SavedPerson) -> int:
        alias = people.alias(clean(person.name))
        return -alias if is_own and not person.you else alias

    server = sender.server
    numbers = dict(await sender.read(all_rows, game_rows.KNOWN))
    corrected = dict(await sender.read(all_rows, game_rows.CORRECTED))
    new = []
    corrections = 0
    for game in games:
        key = game_rows.key_of(game)
        if key not in numbers:
            numbers[key] = game_rows.store(server, game, alias_of)
            new.append(numbers[key])
            continue
        at = game.corrected or int(game.void)  # A tournament voids a game by itself, with no date.
        if at > corrected.get(numbers[key], 0):
            server.outbox.write(game_rows.CORRECT, game=numbers[key], void=game.void, corrected=at)
            corrections += 1
    server.outbox.write(names.RECOUNT, new=as_json(new))
    return len(new), corrections


async def void(sender: Sender, request: requests.Void) -> None:
    if not await sender.read(past_games.in_brief, request.game):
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
        if name_key(other) in people.own and name_key(keep) != name_key(other):
            keep, other = other, keep
        if name_key(keep) == name_key(other):
            people.part(other)
        else:
            people.join(keep, other)
        people.note_correction(other)
        server.outbox.write(names.RECOUNT, new="[]")
        server.outbox.write(names.NAME_OWNER, owner=sender.player.owner, name=sender.player.name)
