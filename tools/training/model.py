"""The network of `expert` in PyTorch, which can learn. `bots/network.py` is its twin in NumPy."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import linear, relu

from sixes_server.bots.network import PLACES, SLOTS, SUIT_INPUTS, TABLE_INPUTS, Layout

WIDTH = 96
# The three outcomes differ in size, and a layer learns best when its outputs are alike.
_OUTCOME_SCALES = torch.tensor([1, 0.25, 3])


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(SUIT_INPUTS, WIDTH, bias=False)
        self.table = nn.Linear(TABLE_INPUTS, WIDTH)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.third = nn.Linear(WIDTH, WIDTH)
        self.third_across = nn.Linear(WIDTH, WIDTH)
        self.fourth = nn.Linear(WIDTH, WIDTH)
        self.fourth_across = nn.Linear(WIDTH, WIDTH)
        self.outcomes = nn.Linear(WIDTH, PLACES * 3)
        self.holders = nn.Linear(WIDTH, PLACES * SLOTS)

    def forward(self, layout: Layout, suits: Tensor, table: Tensor) -> Tensor:
        """Return (position, suit, feature), from which the two guesses below are read."""
        first = self.first.weight[:, torch.from_numpy(layout.inputs_in_use())]
        flow = relu(linear(suits.float(), first) + self.table(table.float())[:, None])
        flow = flow + relu(self.second(flow))
        flow = flow + relu(self.third(flow) + self.third_across(flow.mean(1, keepdim=True)))
        return flow + relu(self.fourth(flow) + self.fourth_across(flow.mean(1, keepdim=True)))

    def guess_outcomes(self, layout: Layout, features: Tensor) -> Tensor:
        """Return (position, card, outcome)."""
        guesses: Tensor = self.outcomes(features).unflatten(2, (PLACES, 3))
        return guesses[:, :, layout.places].flatten(1, 2) * _OUTCOME_SCALES

    def guess_holders(self, layout: Layout, features: Tensor) -> Tensor:
        """Return (position, card, rival)."""
        rows = torch.arange(PLACES * SLOTS).reshape(PLACES, SLOTS)[layout.places, layout.slots]
        rows = rows.flatten()
        guesses = linear(features, self.holders.weight[rows], self.holders.bias[rows])
        return guesses.reshape(len(features), -1, len(layout.slots))

    def save(self, path: Path) -> None:
        """Save what playing needs, at half precision."""
        weights = dict(self.state_dict())
        scales = _OUTCOME_SCALES.repeat(PLACES)
        weights["outcomes.weight"] = weights["outcomes.weight"] * scales[:, None]
        weights["outcomes.bias"] = weights["outcomes.bias"] * scales
        kept = {name: each.half().numpy() for name, each in weights.items() if "holder" not in name}
        np.savez_compressed(path, allow_pickle=False, **kept)

    def load(self, path: Path) -> None:
        """Load what `save` wrote. Who holds each card has to be learned again."""
        weights = {name: torch.from_numpy(each).float() for name, each in np.load(path).items()}
        scales = _OUTCOME_SCALES.repeat(PLACES)
        weights["outcomes.weight"] /= scales[:, None]
        weights["outcomes.bias"] /= scales
        # Zeros, unlike random weights, do not disturb the layers that have already learned.
        weights["holders.weight"] = torch.zeros_like(self.holders.weight)
        weights["holders.bias"] = torch.zeros_like(self.holders.bias)
        self.load_state_dict(weights)
