from random import Random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """A client's contribution changes the deal, so it is seeded like the server's secret."""
    rng = Random(6)
    seeded = SimpleNamespace(token_hex=lambda size: rng.randbytes(size).hex())
    monkeypatch.setattr("sixes_client.play.fairness.secrets", seeded)
