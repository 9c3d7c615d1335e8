import pytest

from tests.harness.people import CHANCE


@pytest.fixture(autouse=True)
def same_deals():
    CHANCE.seed(6)
