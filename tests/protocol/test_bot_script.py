from pathlib import PurePath

import pytest

from sixes_protocol.bot_script import BotError, compile_bot
from tests.harness.pictures import position


def choice(source, game=None):
    view = (game or position("6D", ["5D 7D KS"])).view(0)
    return compile_bot(source, PurePath("mine.py"))(view)


def test_a_file_saved_on_windows_plays():
    assert choice(b"\xef\xbb\xbfdef choose(view):\r\n    return view.playable[-1]\r\n") == "7D"


@pytest.mark.parametrize(
    ("source", "report"),
    [
        (b"def choose(view):\n    x = 0\n    return 1 / x\n", "mine.py, line 3: ZeroDivisionError"),
        (b"\n\ndef choose(view):\n    return 'KS'\n", "mine.py, line 3: choose returned 'KS'"),
        (b"def choose(view):\n    return []\n", r"line 1: choose returned \[\]"),
        (b"\ndef choose(view)\n", "line 2: SyntaxError"),
        (b"import nothing_of_the_kind\n", "line 1: ModuleNotFoundError"),
        (b"def choose():\n    pass\n", "line 1: TypeError"),
        (b"def choose(view):\n    raise SystemExit\n", "line 2: SystemExit"),
        (b"x = 1\n", "has no `def choose"),
    ],
)
def test_a_fault_is_reported_with_its_line(source, report):
    with pytest.raises(BotError, match=report):
        choice(source)


def test_a_bot_cannot_upset_the_game():
    game = position("6D", ["5D 7D KS"])
    choice(
        b"def choose(view):\n    view.hand.clear()\n    return view.playable.pop()\n",
        game,
    )
    assert game.hands[0] == ["5D", "7D", "KS"]
