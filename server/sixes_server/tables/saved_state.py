"""A live table or tournament as JSON, and back. Its struct's fields are all that is stored."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Raw, Struct, json

from sixes_server.players.players import Player
from sixes_server.tables.kinds import read_kind

_State = TypeVar("_State", bound=Struct)


class _Saved(Struct):
    people: dict[int, tuple[str, str | None, bool]]  # Each has a name, `asked_for` and `script`.
    state: Raw  # In here, each player is their id.


def encode(state: Struct) -> str:
    people = {}

    def by_id(player: Player) -> int:
        people[player.id] = player.name, player.asked_for, player.script
        return player.id

    encoded = json.encode(state, enc_hook=by_id)
    return json.encode(_Saved(people, Raw(encoded))).decode()


def decode(
    text: str, kind: type[_State], known: Callable[[int], Player | None] = lambda id: None
) -> tuple[_State, list[Player]]:
    """Return the state and the players in it. Those who are not `known` are made afresh."""
    saved = json.decode(text, type=_Saved)
    players = {
        id: known(id) or Player(id, name, asked_for=asked_for, script=script)
        for id, (name, asked_for, script) in saved.people.items()
    }

    def read(wanted: type, stored: Any) -> object:
        return players[int(stored)] if wanted is Player else read_kind(stored)

    state = json.decode(saved.state, type=kind, dec_hook=read)
    return state, list(players.values())
