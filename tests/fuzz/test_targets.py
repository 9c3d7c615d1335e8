from random import Random

import pytest

from tests.fuzz import to_client, to_server


@pytest.mark.parametrize("target", [to_server, to_client], ids=["server", "client"])
def test_random_input_breaks_none_of_the_fuzzers_checks(target):
    for seed in range(100):
        target.feed(Random(seed).randbytes(200))
