"""Each bot runs its own code, whoever else is entered."""

import json
import sys

import pytest

from sixes_server.arena import pool
from sixes_server.cli import main

# A bot fails, and so fails the run, if its helper is somebody else's.
CHECK = "    assert OWNER == '{owner}', OWNER\n    return view.playable[0]\n"
HELPER = "OWNER = '{owner}'\n"
HERE = "import os, sys\nhere = os.path.dirname(os.path.abspath(__file__))\n"
LAYOUTS = {
    "a helper": {"bot.py": "from _h import OWNER\ndef choose(view):\n" + CHECK, "_h.py": HELPER},
    "an import inside choose": {
        "bot.py": "def choose(view):\n    from _h import OWNER\n" + CHECK,
        "_h.py": HELPER,
    },
    "a package": {
        "bot.py": "import lib\ndef choose(view):\n    OWNER = lib.owner()\n" + CHECK,
        "lib/__init__.py": "def owner():\n    from .deep import OWNER\n    return OWNER\n",
        "lib/deep.py": HELPER,
    },
    "a folder that is no package": {
        "bot.py": "def choose(view):\n    from lib.deep import OWNER\n" + CHECK,
        "lib/deep.py": HELPER,
    },
    "importlib and pickle": {
        "bot.py": "import importlib, pickle\nclass Own: pass\ndef choose(view):\n"
        "    both = importlib.import_module('_h').Kept(), Own()\n"
        "    OWNER = pickle.loads(pickle.dumps(both))[0].owner\n" + CHECK,
        "_h.py": "class Kept:\n    owner = '{owner}'\n",
    },
    "a search path of its own": {
        "bot.py": HERE + "sys.path.insert(0, here + '/lib')\n"
        "def choose(view):\n    from deep import OWNER\n" + CHECK,
        "lib/deep.py": HELPER,
    },
    "a working directory of its own": {
        "bot.py": HERE + "os.chdir(here)\nsys.path.append('lib')\n"
        "def choose(view):\n    from deep import OWNER\n"
        "    assert open('owner.txt').read() == OWNER\n" + CHECK,
        "lib/deep.py": HELPER,
        "owner.txt": "{owner}",
    },
}
COUNTING = {
    "bot.py": "import _h\n_h.loads += 1\n"
    "def choose(view):\n    assert _h.loads == 1\n    return view.playable[0]\n",
    "_h.py": "loads = 0\n",
}


@pytest.fixture(autouse=True)
def in_a_classroom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pool, "cores", lambda: 1)


@pytest.fixture
def hand_in(tmp_path):
    def write(owner, files):
        for name, source in files.items():
            path = tmp_path / owner / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source.format(owner=owner))

    return write


@pytest.fixture
def arena(capfd):
    def run(*words, games=5):
        status = main(["arena", *words, f"--games={games}", "--rounds=1", "--json"])
        said = capfd.readouterr()
        assert status == 0, said.err
        return json.loads(said.out)

    return run


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_two_bots_with_helpers_of_one_name_each_get_their_own(hand_in, arena, files):
    hand_in("ana", files)
    hand_in("bo", files)
    arena("ana/bot.py", "bo/bot.py")


def test_in_a_league_each_scores_as_the_same_code_does_in_one_file(hand_in, arena):
    for owner, pick in ("ana", "min"), ("bo", "max"):
        choose = f"def choose(view):\n    return {pick}(view.playable)\n"
        hand_in(owner, {"bot.py": "from _h import choose\n", "_h.py": choose})
        hand_in(f"{owner}-whole", {"bot.py": choose})

    def scores(*folders):
        return [each["win_share"] for each in arena("--league", *folders, games=40)["league"]]

    assert scores("ana", "bo") == scores("ana-whole", "bo-whole")


def test_a_bot_that_lacks_a_helper_is_not_lent_one(hand_in, arena):
    hand_in("ana", LAYOUTS["an import inside choose"])
    hand_in("bo", {"bot.py": "def choose(view):\n    import _h\n    return view.playable[0]\n"})
    (failed,) = arena("--league", "ana", "bo", "easy")["failed"]
    assert "bo" in failed["bot"]
    assert "No module named '_h'" in failed["why"]


def test_a_file_that_is_entered_twice_has_its_helper_twice(hand_in, arena):
    hand_in("ana", COUNTING)
    arena("ana/bot.py", "ana/bot.py")


def test_a_league_loads_helpers_afresh_and_shares_none_within_a_folder(hand_in, arena):
    hand_in("class", {**COUNTING, "other.py": COUNTING["bot.py"]})
    assert arena("--league", "class", games=150)["failed"] == []


def test_a_helper_in_the_working_directory_hides_no_other(hand_in, arena, tmp_path, monkeypatch):
    hand_in("ana", LAYOUTS["a helper"])
    hand_in("bo", LAYOUTS["a helper"])
    monkeypatch.chdir("ana")
    monkeypatch.setattr(sys, "path", [str(tmp_path / "ana"), *sys.path])  # As `python -m` has it.
    arena("bot.py", "../bo/bot.py")


def test_a_library_that_is_installed_beside_the_bots_is_loaded_once(hand_in, arena, monkeypatch):
    once = "import sys\nassert not hasattr(sys, 'loaded')\nsys.loaded = True\n"
    bot = "import library\ndef choose(view):\n    return view.playable[0]\n"
    hand_in("ana", {"bot.py": bot, ".venv/library.py": once})
    monkeypatch.syspath_prepend("ana/.venv")
    arena("ana/bot.py", "ana/bot.py")
