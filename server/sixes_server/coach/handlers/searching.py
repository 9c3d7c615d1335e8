"""Finding the sender's mistakes in a game. Each round is searched once."""

from sixes_protocol import events
from sixes_protocol.rules import Rules
from sixes_server.bots import advice
from sixes_server.bots.advice import Judged
from sixes_server.coach import practice_rows
from sixes_server.coach.practice_rows import Mistake, Notes
from sixes_server.engine.replaying import replay
from sixes_server.results.past_games import Attendance
from sixes_server.sender import Sender
from sixes_server.store.storage_errors import reading
from sixes_server.tables.game import games
from sixes_server.tables.game.stored_rounds import StoredRound

_ROUNDS_A_SLICE = 4  # A move at another table waits for a few slices at most.


async def mistakes_in(
    sender: Sender, game: int, rules: Rules, rounds: int, attendance: Attendance, notes: Notes
) -> list[Mistake]:
    """Bring the notes of a game up to date, and return the mistakes in its last rounds."""
    too_early = max(0, rounds - events.ROUNDS_SEARCHED)
    mistakes = [each for each in notes.mistakes if each.at.round > too_early]
    if notes.rounds >= rounds:
        return mistakes
    searched = max(notes.rounds, too_early)
    found = await sender.read(games.rounds, game, searched, rounds - searched)
    for number, stored in enumerate(found):
        if number % _ROUNDS_A_SLICE == 0:
            await sender.pause()
        round = stored.deal.number
        for choice in own_choices(rules, stored, attendance.seat_in(round)):
            if choice.is_mistake and (idea := choice.idea(choice.card)):
                at = [events.PastChoice(game, round, it.move) for it in (choice, *choice.repeats)]
                solved = notes.unsolved is not None and set(at).isdisjoint(notes.unsolved)
                mistakes.append(Mistake(at[0], idea, choice.cost, solved))
    practice_rows.keep(sender.server.outbox, game, sender.player.record, Notes(rounds, mistakes))
    return mistakes


def own_choices(rules: Rules, stored: StoredRound, seat: int | None) -> list[Judged]:
    """Judge the choices that a person made from a seat, if the round was finished."""
    with reading():
        game = replay(rules, stored.deal, stored.moves)
    own = {number for number in stored.by_people if game.face_up.moves[number].seat == seat}
    return [] if game.in_play else advice.judge(game.face_up, game.hands, own)
