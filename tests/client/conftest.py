import gc

import pytest

from tests.harness.people import CHANCE


@pytest.fixture(autouse=True)
def same_deals():
    CHANCE.seed(6)


@pytest.fixture(autouse=True)
def no_leftovers():
    """An earlier test's unclosed socket would upset a count of open files."""
    gc.collect()
