from itertools import cycle, islice, permutations

import pytest

from sixes_client.ssh.ssh_gateway import MOST_KEYS, KeyChoice

STATUS = {b"seated": "seated", b"known": "known"}


def taken(offers):
    choice = KeyChoice()
    return next(key for key in islice(offers, 1000) if choice.takes(key, STATUS.get(key, "new")))


@pytest.mark.parametrize("keys", [[b"seated", b"known", b"a"], [b"known", b"a", b"b"]])
def test_the_best_key_is_taken_in_any_order(keys):
    assert {taken(cycle(order)) for order in permutations(keys)} == {keys[0]}


def test_of_new_keys_the_first_is_taken():
    assert taken(cycle([b"b", b"a"])) == b"b"


def test_a_client_that_never_comes_back_to_the_best_key_still_gets_in():
    assert taken([b"known", b"a", b"a", b"a"]) == b"a"
    assert taken(b"%d" % number for number in range(1, 1000)) == b"%d" % MOST_KEYS
