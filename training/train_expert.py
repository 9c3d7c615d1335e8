"""Remake the weights of `expert`. Needs PyTorch, which the game itself does not.

    python -m training.train_expert server/sixes_server/bots/expert.npz

Each playable card is played out on the true deal, and the network is fitted to the differences in
chips. Guessing who holds each card is a second target: it is far less noisy, and teaches the same
inferences. In the last part, the network makes the learner's own moves in the play-outs.
"""

import argparse
from functools import partial

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, relu

from sixes_server.bots.network import INPUTS
from training.rounds import BITS, choices, ranks

WIDTH, ROUNDS_A_STEP, BATCH = 96, 16384, 1024


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(INPUTS, WIDTH)
        self.second, self.third, self.across, self.fourth = (
            nn.Linear(WIDTH, WIDTH) for _ in range(4)
        )
        self.worth, self.holder = nn.Linear(WIDTH, 10), nn.Linear(WIDTH, 40)

    def forward(self, inputs):
        flow = relu(self.first(inputs.float()))
        flow = flow + relu(self.second(flow))
        flow = flow + relu(self.third(flow) + self.across(flow.mean(1, keepdim=True)))
        flow = flow + relu(self.fourth(flow))
        return self.worth(flow).flatten(1), self.holder(flow).reshape(-1, 4)


@torch.no_grad()
def estimate(network, inputs, playable):
    worth = torch.cat([network(part)[0] for part in torch.from_numpy(inputs).split(BATCH)])
    return np.where(playable, worth.numpy(), -np.inf)


def by_steady(rounds):
    return rounds.steady(0)


def by_network(network, rounds):
    card, which = rounds.steady(0), rounds.choosing()
    if len(which):
        here = rounds.only(which)
        card[which] = BITS[estimate(network, here.inputs(), ranks(here.playable(0))).argmax(1)]
    return card


def loss(network, inputs, playable, gains, holder, guessing):
    worth, guess = network(inputs)
    miss = (worth - gains) * playable
    miss = (miss - miss.sum(1, keepdim=True) / playable.sum(1, keepdim=True)) * playable
    hidden = holder.flatten().nonzero().squeeze(1)
    guess, truth = guess[hidden].T[None], holder.flatten()[hidden].long()[None] - 1
    return miss.square().sum(1).mean() + guessing * cross_entropy(guess, truth)


def train(seed, steps):
    torch.manual_seed(seed)
    rng, network = np.random.default_rng(seed), Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02)
    for step in range(steps):
        done = step / steps
        optimiser.param_groups[0]["lr"] = 2e-3 * min(1, (step + 1) / 5, 1.5 * (1 - done))
        policy = by_steady if done < 0.5 else partial(by_network, network)
        found = [torch.from_numpy(part) for part in choices(ROUNDS_A_STEP, rng, policy)]
        for batch in torch.randperm(len(found[0])).split(BATCH):
            optimiser.zero_grad()
            loss(network, *(part[batch] for part in found), guessing=3 - 2 * done).backward()
            optimiser.step()
        if step % 50 == 0:
            print(f"step {step} of {steps}, {len(found[0])} choices each", flush=True)
    return network


def calibrate(network, rival, rng):
    """On fresh deals: what was really lost by cards that the network says lose so much."""
    inputs, playable, gains, _ = choices(8 * ROUNDS_A_STEP, rng, partial(by_network, network))
    worth = estimate(network, inputs, playable)
    best = worth.argmax(1)[:, None]
    said = np.take_along_axis(worth, best, 1) - worth
    lost = np.take_along_axis(gains, best, 1) - gains
    for low, high in ((0, 0.1), (0.1, 0.25), (0.25, 0.5), (0.5, 1), (1, 9)):
        band = (said > low) & (said <= high)
        margin = 1.96 * lost[band].std() / np.sqrt(band.sum())
        line = f"said {low} to {high} (mean {said[band].mean():.2f}):"
        line += f" lost {lost[band].mean():.2f} ± {margin:.2f}"
        if rival:
            other = estimate(rival, inputs, playable)
            agrees = (np.take_along_axis(other, best, 1) > other)[band].mean()
            line += f"; the rival agrees on {agrees:.1%}"
        print(line)


def load(path):
    network = Network()
    saved = {name: torch.from_numpy(values).float() for name, values in np.load(path).items()}
    network.load_state_dict(saved, strict=False)
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("weights")
    parser.add_argument("--seed", type=int, default=6)
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--rival", help="train nothing: compare with these weights of another seed")
    options = parser.parse_args()
    torch.set_num_threads(1)  # so that a seed gives the same weights again
    if not options.rival:
        learned = train(options.seed, options.steps).state_dict().items()
        kept = {name: each.half().numpy() for name, each in learned if "holder" not in name}
        np.savez_compressed(options.weights, **kept)
    rival = options.rival and load(options.rival)
    calibrate(load(options.weights), rival, np.random.default_rng([options.seed, 1]))
