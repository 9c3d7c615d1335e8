"""Judging one player's choices in stored rounds, for a review or for practice."""

from collections.abc import Generator

from sixes_protocol.rules import Rules
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.engine.replaying import replay
from sixes_server.store.journal import Journal, StoredRound
from sixes_server.store.records import Attendance
from sixes_server.store.storage_errors import reading

_ROUNDS_A_SLICE = 4  # A move at another table waits for one slice at most.


def own_choices(rules: Rules, stored: StoredRound, seat: int | None) -> list[Judged]:
    """Judge the choices that a person made from a seat, if the round was finished."""
    with reading():
        game = replay(rules, stored.dealt.deal, stored.moves)
    own = {number for number in stored.by_people if game.face_up.moves[number].seat == seat}
    return [] if game.in_play else advice.judge(game.face_up, game.hands, own)


def mistakes_in(
    journal: Journal, game: int, rules: Rules, attendance: Attendance, rounds: range
) -> Generator[None, None, list[tuple[int, Judged]]]:
    """Return each mistake in those rounds with its round, and pause after each slice."""
    mistakes = []
    for first in rounds[::_ROUNDS_A_SLICE]:
        for stored in journal.rounds(game, first - 1, min(_ROUNDS_A_SLICE, rounds.stop - first)):
            round = stored.dealt.deal.number
            judged = own_choices(rules, stored, attendance.seat_in(round))
            mistakes += [(round, each) for each in judged if each.is_mistake]
        yield
    return mistakes


def last_rounds(rounds: int, most: int) -> range:
    return range(max(1, rounds - most + 1), rounds + 1)
