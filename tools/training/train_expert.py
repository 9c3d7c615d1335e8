"""Remake the weights of `expert`. This needs PyTorch, which the game itself does not.

    python -m tools.training.train_expert first.npz
    python -m tools.training.train_expert server/sixes_server/bots/expert.npz --refine first.npz

Each playable card is played out on the true deal, and the network is fitted to the differences in
what came of them. Guessing who holds each card is a second target: it is far less noisy, and
teaches the same inferences.

The first run learns from nothing, mostly from cheap play-outs in which `steady` makes the learner's
later moves. The second refines its weights, on play-outs in which the network makes them.
"""

import argparse
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from sixes_protocol.cards import RANKS
from sixes_protocol.rules import STANDARD, Rules
from sixes_server.bots.network import Layout, Masks, layout_of
from tools.training.model import Model
from tools.training.play_outs import Choices, Policy, as_steady, find_choices
from tools.training.rounds import Rounds, card_bits, cards_in

EVERY_LAYOUT = [
    layout_of(Rules(players=players, deck=deck, start=start))  # type: ignore[arg-type]
    for players, deck, start in product(range(3, 7), RANKS, range(5, 8))
]
# Each step deals the standard game, where the margin over `steady` is thinnest, and some others.
STANDARD_ROUNDS = 12_000
OTHER_CHOICES = 7_000
BATCHES = 44


@dataclass(frozen=True)
class Run:
    seed: int
    steps: int
    other_layouts: int  # Each step deals this many beside the standard game.
    steady_share: float  # In this part of the steps, `steady` makes the learner's later moves.
    learning_rate: float  # It falls to nothing over the last two thirds of the steps.
    weight_of_holders: float  # It falls to a third by the last step.


FIRST_RUN = Run(
    seed=6, steps=1000, other_layouts=2, steady_share=0.8, learning_rate=2e-3, weight_of_holders=3
)
REFINING_RUN = Run(
    seed=7, steps=500, other_layouts=1, steady_share=0, learning_rate=6e-4, weight_of_holders=1
)


@torch.no_grad()
def as_model(model: Model, rounds: Rounds) -> Masks:
    """Return the model's card in each round, with no ante and no penalty."""
    card = rounds.steady(0)
    layout = rounds.layout
    choosing = rounds.choosing()
    for first in range(0, len(choosing), 1024):
        which = choosing[first : first + 1024]
        here = rounds.only(which)
        suits = torch.from_numpy(here.suit_inputs())
        table = torch.from_numpy(here.table_inputs())
        outcomes = model.guess_outcomes(layout, model(layout, suits, table)).numpy()
        worths = outcomes[..., 0] + here.passes[:, None] * outcomes[..., 1]
        playable = cards_in(layout, here.playable(0))
        card[which] = card_bits(layout)[np.where(playable, worths, -np.inf).argmax(axis=1)]
    return card


def batches(choices: Choices) -> list[list[Tensor]]:
    rounds = choices.rounds
    arrays = (
        rounds.suit_inputs(),
        rounds.table_inputs(),
        rounds.passes,
        choices.playable,
        choices.outcomes,
        choices.holders,
    )
    tensors = [torch.from_numpy(array) for array in arrays]
    parts = torch.randperm(len(rounds)).tensor_split(BATCHES)
    return [[tensor[part] for tensor in tensors] for part in parts]


def loss(model: Model, layout: Layout, batch: list[Tensor], weight_of_holders: float) -> Tensor:
    """Return the error, summed over the batch."""
    suits, table, passes, playable, outcomes, holders = batch
    features = model(layout, suits, table)

    # Only the differences between a position's playable cards matter.
    fits = playable[:, :, None].float()
    miss = (model.guess_outcomes(layout, features) - outcomes) * fits
    miss = (miss - miss.sum(1, keepdim=True) / fits.sum(1, keepdim=True)) * fits
    from_passes, win, from_cards_left = miss.unbind(2)
    chips = from_passes + passes[:, None] * win
    error = chips.square().sum() + 4 * win.square().sum() + 0.03 * from_cards_left.square().sum()

    hidden = holders.flatten().nonzero().squeeze(1)
    guesses = model.guess_holders(layout, features).flatten(0, 1)[hidden]
    truth = holders.flatten()[hidden].long() - 1
    return error + weight_of_holders * len(suits) * cross_entropy(guesses.T[None], truth[None])


def train(model: Model, run: Run, checkpoint: Path | None) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02, fused=True)
    first_step = 0
    if checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint)
        first_step = saved["steps done"]
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
    for step in range(first_step, run.steps):
        # Each step has its own seed, so a run that was resumed gives the same weights.
        rng = np.random.default_rng([run.seed, step])
        torch.manual_seed(int(rng.integers(2**31)))
        done = step / run.steps
        share_of_rate = min(1, (step + 1) / 5, 1.5 * (1 - done))
        optimiser.param_groups[0]["lr"] = run.learning_rate * share_of_rate
        weight_of_holders = run.weight_of_holders * (3 - 2 * done) / 3
        policy: Policy = as_steady if done < run.steady_share else partial(as_model, model)
        found = [find_choices(layout_of(STANDARD), STANDARD_ROUNDS, rng, policy)]
        for number in rng.choice(len(EVERY_LAYOUT), run.other_layouts):
            layout = EVERY_LAYOUT[number]
            choices_a_round = 0.5 * len(layout.cards) / layout.players  # roughly
            found.append(find_choices(layout, int(OTHER_CHOICES / choices_a_round), rng, policy))
        batch_size = sum(len(choices.rounds) for choices in found) / BATCHES
        for together in zip(*map(batches, found), strict=True):
            optimiser.zero_grad()
            for choices, batch in zip(found, together, strict=True):
                error = loss(model, choices.rounds.layout, batch, weight_of_holders)
                torch.autograd.backward(error / batch_size)
            optimiser.step()
        if step % 10 == 0:
            print(f"step {step} of {run.steps}", flush=True)
        if checkpoint:
            states = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save({"steps done": step + 1, **states}, checkpoint)


def main() -> None:
    parser = argparse.ArgumentParser(description="Remake the weights of `expert`.")
    parser.add_argument("weights", type=Path)
    parser.add_argument("--refine", type=Path, metavar="FILE", help="the first run's weights")
    parser.add_argument("--checkpoint", type=Path, help="a file from which to resume")
    options = parser.parse_args()
    torch.set_num_threads(1)  # With one thread, a seed gives the same weights again.
    run = REFINING_RUN if options.refine else FIRST_RUN
    torch.manual_seed(run.seed)
    model = Model()
    if options.refine:
        model.load(options.refine)
    train(model, run, options.checkpoint)
    model.save(options.weights)


if __name__ == "__main__":
    main()
