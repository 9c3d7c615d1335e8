import codecs
import json
from copy import deepcopy
from pathlib import Path

import pytest

from sixes_protocol.audit import check_game
from sixes_protocol.cards import deck_of
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.saved_game import LARGEST_FILE, from_file, to_file

SAMPLE = (Path(__file__).parents[1] / "samples/game-1.json").read_bytes()


def test_the_sample_of_format_1_holds():
    game = from_file(SAMPLE)
    check_game(game)
    assert game.names[:2] == ["Ana", "Bo"]
    assert len(game.rounds) == 3
    assert from_file(to_file(game)) == game


@pytest.mark.parametrize(
    "resaved",
    [
        codecs.BOM_UTF8 + SAMPLE,
        SAMPLE.replace(b"\n", b"\r\n"),
        SAMPLE.decode().encode("utf-16"),
        json.dumps(json.loads(SAMPLE), sort_keys=True, indent="\t").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "reformatted"],
)
def test_a_file_that_an_editor_saved_again_is_the_same_game(resaved):
    assert from_file(resaved) == from_file(SAMPLE)


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (b"", "truncated"),
        (SAMPLE[:500], "truncated"),
        (b"\xff\x00\x80", "not UTF-8"),
        (b"[]", "Expected `object`"),
        (b'{"a":' + b"[" * 5_000_000, "nested too deeply"),  # enough to fill the stack
        (b" " * (LARGEST_FILE + 1), "larger than 16 MiB"),
        (SAMPLE.replace(b'"version": 1', b'"version": 2'), "needs a newer Sixes"),
        (SAMPLE.replace(b'"players": 5', b'"players": 5000000'), "rules.players"),
    ],
    ids=range(8),
)
def test_a_damaged_file_is_refused_with_its_cause(damaged, cause):
    with pytest.raises(InvalidGameData, match=cause):
        from_file(damaged)


def alterations(value):
    """The value with one card, move, number or secret changed, in every place."""
    if isinstance(value, int):
        yield from (value + 1, value - 1)
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield from ([*value[:place], each, *value[place + 1 :]] for each in alterations(item))
        yield value[:-1]
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from (value | {name: each} for each in alterations(item))
    elif value is None or " " not in value:
        yield "f" * 64
    else:
        words, deck = value.split(), deck_of(40)
        for place, word in enumerate(words):
            for other in {"pass", deck[place % 40], words[(place + 5) % len(words)], ""} - {word}:
                yield " ".join([*words[:place], other, *words[place + 1 :]])


def test_any_one_alteration_is_caught():
    game, tried = json.loads(SAMPLE), 0
    for part in ("rounds", "chips", "winners"):
        for altered in alterations(deepcopy(game[part])):
            tried += 1
            with pytest.raises(InvalidGameData):
                check_game(from_file(json.dumps(game | {part: altered}).encode()))
    assert tried > 800
