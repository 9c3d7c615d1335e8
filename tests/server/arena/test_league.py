"""A league of bots, as a teacher would run it on a class's files."""

import json
from collections import Counter
from itertools import combinations

import pytest

from sixes_protocol.audit import check_game
from sixes_protocol.rules import STANDARD
from sixes_protocol.saved_game import from_file
from sixes_server.arena import pool
from sixes_server.arena.contestants import Entry
from sixes_server.arena.league import League
from sixes_server.arena.pool import Terms
from sixes_server.cli import main

CHOOSE = "def choose(view):\n    "
SOUND = {
    "first.py": CHOOSE + "return view.playable[0]",
    "noisy.py": CHOOSE + "import os; print('hi'); os.write(1, b'{'); return view.playable[-1]",
    "dice.py": CHOOSE + "import random; return random.choice(list(set(view.playable)))",
    "memory.py": f"seen = []\n{CHOOSE}seen.append(1); return view.playable[-(len(seen) % 2)]",
}
UNSOUND = {
    "raises.py": (CHOOSE + "return 1 / (view.round < 2) and view.playable[0]", "line 2: Zero"),
    "cheats.py": (CHOOSE + "return view.hand[0]", "must return one of view.playable"),
    "broken.py": ("def choose(view)\n", "SyntaxError"),
    "exits.py": (CHOOSE + "import os; os._exit(0)", "ended its process"),
}
ENDLESS = CHOOSE + "while True:\n        try: pass\n        except BaseException: pass"
QUICK = "--games", 60, "--rounds", 2


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "class").mkdir()
    for name, source in SOUND.items():
        (folder / name).write_text(source)
    (folder / "_helper.py").write_text("")
    return folder


def arena(capfd, *words, status=0):
    assert main(["arena", *map(str, words)]) == status
    return capfd.readouterr()


def test_unsound_bots_are_named_and_the_rest_get_all_their_games(folder, capfd):
    for name, (source, _why) in UNSOUND.items():
        (folder / name).write_text(source)
    (folder / "bo.py.txt").write_text("")
    saved = folder / "game.json"
    said = arena(capfd, "--league", folder, "steady", *QUICK, "--json", "--save", saved)
    result = json.loads(said.out)
    assert "bo.py.txt" in said.err
    assert {it["bot"]: it["games"] for it in result["league"]} == dict.fromkeys(
        [*SOUND, "steady"], 60
    )
    shares = [it["win_share"] for it in result["league"]]
    assert shares == sorted(shares, reverse=True)
    assert all(it["ci95"][0] < it["win_share"] < it["ci95"][1] for it in result["league"])
    assert {it["bot"] for it in result["failed"]} == UNSOUND.keys()
    assert all(UNSOUND[it["bot"]][1] in it["why"] for it in result["failed"])
    game = from_file(saved.read_bytes())
    check_game(game)
    assert set(game.names) <= {"first", "noisy", "dice", "memory", "steady"}


def test_a_seed_repeats_a_league_on_any_number_of_cores(folder, capfd, monkeypatch):
    runs = []
    for cores, seed in (1, 5), (2, 5), (2, 6):
        monkeypatch.setattr(pool, "cores", lambda cores=cores: cores)
        runs.append(arena(capfd, "--league", folder, "easy", *QUICK, "--seed", seed).out)
    assert runs[0] == runs[1] != runs[2]
    assert runs[0].startswith("place  bot")


def test_a_bot_that_never_returns_is_named_in_a_league_and_outside_one(tmp_path, capfd):
    (bot := tmp_path / "loop.py").write_text(ENDLESS)
    flags = "--games", 5, "--move-seconds", 0.3
    assert "Dropped: " + f"{bot} took too long" in arena(capfd, "--league", bot, "easy", *flags).out
    assert f"{bot} took too long" in arena(capfd, bot, "easy", *flags, status=1).err


def test_outside_a_league_a_bots_prints_go_to_standard_error_and_a_seed_repeats(folder, capfd):
    words = folder / "dice.py", folder / "noisy.py", "--games", 10, "--json"
    first, second = arena(capfd, *words), arena(capfd, *words)
    assert json.loads(first.out) == json.loads(second.out)
    assert "hi" in first.err


@pytest.mark.parametrize("bots", [2, 5, 7, 30])
def test_the_draw_gives_everyone_as_many_tables_and_each_pair_about_as_many(bots):
    league = League(Terms([Entry("easy", None)] * bots, STANDARD, 0, 1, True), games=5000)
    tables = [match.line_up for batch in league._draw() for match in batch][::5]
    assert set(Counter(bot for table in tables for bot in table).values()) <= {1000, 1001}
    assert all(len(set(table)) == min(bots, 5) for table in tables)
    met = Counter(pair for table in tables for pair in combinations(sorted(set(table)), 2))
    assert max(met.values()) < 2 * min(met.values())


def test_an_empty_folder_or_a_single_bot_is_refused_with_the_reason(tmp_path, capfd):
    (tmp_path / "empty").mkdir()
    assert "holds no bot" in arena(capfd, "--league", tmp_path / "empty", status=1).err
    assert "two bots or more" in arena(capfd, "--league", "easy", "Easy", status=1).err
