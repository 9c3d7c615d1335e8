"""Hints and reviews: what the best bot makes of one seat's view, and of nothing else."""

from collections.abc import Collection, Container, Sequence

from sixes_protocol import events
from sixes_protocol.audit import step_through
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import SavedRound
from sixes_server.bots.levels import can_judge, steadiest, worths

# Chips. Below this, networks trained from different seeds often disagree: see docs/bots.md.
NOISE = 0.25


def hint(turn: int, view: BotView) -> events.Hint:
    found = worths(view)
    card = max(found, key=found.__getitem__) if found else steadiest(view)
    return events.Hint(turn, card, _rounded(found))


def judge(
    rules: Rules, saved: SavedRound, seat: int, own_moves: Container[int]
) -> list[events.Judgement]:
    """The choices among those moves, each on what the seat could see before making it."""
    judgements = []
    for move, views in enumerate(step_through(rules, saved)):
        view = views[seat]
        in_turn = view.game.in_play and view.game.to_move == seat
        if in_turn and move in own_moves and (found := worths(view.for_bot())):
            judgements.append(events.Judgement(move, _rounded(found)))
    return judgements


def losses(
    rules: Rules,
    left: Sequence[Sequence[Card]],
    moves: Sequence[events.Move],
    wanted: Collection[int],
) -> dict[int, float]:
    """The chips lost by each real choice among those moves of a round; none under other rules."""
    if not wanted or not can_judge(rules):
        return {}
    from sixes_server.bots import network  # numpy is slow to import

    return network.losses(rules, left, moves, wanted)


def _rounded(found: dict[str, float]) -> dict[str, float]:
    return {card: round(worth, 2) for card, worth in found.items()}
