"""Measure whether a loss that `expert` names is really suffered. This needs only NumPy.

    python -m tools.training.calibrate

Each playable card of each choice is played out on the true deal, with `steady` in every seat.
"""

from itertools import pairwise

import numpy as np

from sixes_protocol.rules import Rules
from sixes_server.bots import network
from sixes_server.bots.advice import mistake_threshold
from sixes_server.bots.network import Floats
from sixes_server.bots.positions import layout_of
from tools.training.play_outs import as_steady, find_choices

HOUSES = {
    "standard": Rules(),
    "3 players": Rules(players=3),
    "4 players": Rules(players=4),
    "6 players": Rules(players=6),
    "Cinquillo for 4": Rules(players=4, start=5),
    "Sevens for 4, ante and penalty 1": Rules(players=4, deck=52, start=7, ante=1, penalty=1),
    "ante 5": Rules(ante=5),
    "penalty 5": Rules(penalty=5),
}
BATCHES, ROUNDS_A_BATCH = 20, 2000
BANDS = 0, 0.5, 1, 2, 4, np.inf  # These are multiples of the threshold for a mistake.


def losses(rules: Rules, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Return the loss that is said, and the one suffered, for each card that is not the best."""
    layout = layout_of(rules)
    choices = find_choices(layout, ROUNDS_A_BATCH, rng, as_steady)
    rounds, playable = choices.rounds, choices.playable.astype(bool)
    pots = (rounds.passes + rules.ante * rules.players).astype(np.float32)
    guessed = network.outcomes(layout, rounds.suit_inputs(), rounds.table_inputs())
    said = np.where(playable, network.in_chips(guessed, pots, rules), -np.inf)
    real = network.in_chips(choices.outcomes, pots, rules)
    best = said.argmax(axis=1)[:, None]
    others = playable & (np.arange(playable.shape[1]) != best)
    said_loss, real_loss = (np.take_along_axis(each, best, axis=1) - each for each in (said, real))
    return said_loss[others], real_loss[others]


def report(name: str, rules: Rules) -> str:
    rng = np.random.default_rng(2026)  # Training draws its deals from other seeds.
    said, real = np.concatenate([losses(rules, rng) for _ in range(BATCHES)], axis=1)
    threshold = mistake_threshold(rules)
    cells = []
    for low, high in pairwise(BANDS):
        band = (low * threshold <= said) & (said < high * threshold)
        error = real[band].std() / np.sqrt(band.sum())
        cells.append(f"{said[band].mean():.2f}: {real[band].mean():.2f} ± {error:.2f}")
    return f"| {name} | {threshold:.2f} | {' | '.join(cells)} |"


if __name__ == "__main__":
    for house in HOUSES.items():
        print(report(*house), flush=True)
