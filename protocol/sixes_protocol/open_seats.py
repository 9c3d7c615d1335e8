"""Which seats a `join` can have. The server decides by this, and a client offers by it."""

from collections.abc import Collection, Sequence
from typing import Literal

from sixes_protocol.values import Phase

# "present" is a person who is online, and "held" is anyone else who is not a bot.
Use = Literal["empty", "bot", "present", "held"]


def open_seats(
    seats: Sequence[Use], phase: Phase, promised: Collection[int | None], *, fixed: bool
) -> list[int]:
    """Return the seats that can be had: at once outside a game, and otherwise at the next deal.

    `promised` holds those that others already wait for. The seats are `fixed` in a tournament,
    and in a lesson that has begun.
    """
    if fixed:
        return []
    bots = [number for number, use in enumerate(seats) if use == "bot"]
    if phase != "waiting":
        return [number for number in bots if number not in promised]
    empty = [number for number, use in enumerate(seats) if use == "empty"]
    if empty or "present" in seats:
        return empty
    return bots  # Nobody is there to remove a bot, so it makes way.
