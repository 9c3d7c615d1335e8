import json
from random import Random

import pytest

from sixes_protocol.rules import STANDARD, Rules
from sixes_server.arena.contest import around_the_table, play, score, shares
from sixes_server.bots.levels import easy, steady
from sixes_server.cli import main
from tests.harness.power_cut import Disk


def arena(capsys, *words):
    assert main(["arena", *map(str, words)]) == 0
    return capsys.readouterr().out


def wins(bot, rivals, games, seed, rules=STANDARD):
    line_up = [bot, *around_the_table(rivals, rules)]
    return (shares(play(line_up, number, seed, rules), number)[0] for number in range(games))


def test_steady_wins_half_its_games_against_easy(capsys):
    assert main(["arena", "steady", "easy", "--games", "1500", "--json"]) == 0
    said, progress = capsys.readouterr()
    result = json.loads(said)
    assert result["games"] == 1500
    assert result["ci95"][0] < 0.5 < result["ci95"][1] < result["ci95"][0] + 0.06
    assert "750 of 1500 games" in progress


def test_the_arena_gives_every_seat_the_same_deals():
    def first(view, rng):
        return view.playable[0]

    assert sum(wins(first, [first], 50, seed=1)) == pytest.approx(10)


def test_the_interval_covers_the_true_share_about_95_times_in_100():
    rng = Random(1)
    scores = [score([rng.random() < 0.2 for _ in range(games)], 5) for games in [40, 500] * 300]
    assert 0.92 < sum(each.ci95[0] <= 0.2 <= each.ci95[1] for each in scores) / 600 < 0.98


def test_the_same_seed_gives_the_same_games():
    assert list(wins(steady, [easy], 20, 7)) == list(wins(steady, [easy], 20, 7))


def test_a_bot_is_asked_whenever_a_card_fits_and_only_then():
    offered = set()

    def first(view, rng):
        offered.add(len(view.playable))
        return view.playable[0]

    list(wins(first, [easy], 5, seed=1))
    assert min(offered) == 1 < max(offered)


def test_mixed_rivals_keep_their_order_from_the_bots_left_as_the_seats_rotate():
    seats = {}

    def called(name):
        def choose(view, rng):
            seats[view.seat] = name
            return view.playable[0]

        return choose

    games = wins(called("x"), [called("a"), called("b")], 4, seed=1, rules=Rules(players=4))
    tables = ["".join(seats[seat] for seat in range(4)) for _ in games]
    assert tables == ["xaba", "axab", "baxa", "abax"]


def test_house_rules_reach_the_bots_and_the_json(capsys, tmp_path):
    (tmp_path / "sevens_helper.py").write_text("RULES = (3, 52, 7, 2)\n")
    (bot := tmp_path / "picky.py").write_text(
        "from sevens_helper import RULES\n"
        "def choose(view):\n"
        "    rules = view.rules\n"
        "    assert (len(view.chips), rules.deck, rules.start, rules.rounds) == RULES\n"
        "    return view.playable[0]\n"
    )
    flags = "--preset", "Sevens", "--players", 3, "--rounds", 2, "--sudden-death"
    result = json.loads(arena(capsys, bot, "easy", "steady", *flags, "--games", 6, "--json"))
    assert (result["rival"], result["rivals"]) == ("easy steady", ["easy", "steady"])
    assert result["rules"].items() >= {"players": 3, "deck": 52, "sudden_death": True}.items()


@pytest.mark.parametrize(
    ("words", "against", "share"),
    [
        ("easy", "four easy", "20%"),
        ("easy --players 3", "two easy", "33.3%"),
        ("easy steady --players 4", "easy, steady and easy", "25%"),
    ],
)
def test_the_sentence_names_the_rivals_and_an_equal_share(capsys, words, against, share):
    said = arena(capsys, "steady", *words.split(), "--games", 3)
    assert f"of 3 games against {against} (" in said
    assert said.endswith(f"an equal share is {share}).\n")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("easy easy easy --players 3", "3 players leave 2 seats for 3 rivals"),
        ("easy --deck 41", "--deck: takes 40, 48 or 52"),
    ],
)
def test_wrong_usage_is_named(capsys, words, complaint):
    with pytest.raises(SystemExit, match="2"):
        main(["arena", "steady", *words.split()])
    assert complaint in capsys.readouterr().err


def test_a_missing_file_is_named(capsys):
    assert main(["arena", "nowhere.py", "easy"]) == 1
    assert "Cannot read nowhere.py" in capsys.readouterr().err


def test_a_saved_game_survives_a_power_cut_and_replaces_no_file(tmp_path, monkeypatch, capfd):
    saved = tmp_path / "game.json"
    rival = tmp_path / "rival.py"
    rival.write_text(
        f"open({str(saved)!r}, 'w').write('made during the run')\n"
        "def choose(view):\n    return view.playable[0]\n"
    )
    disk = Disk(tmp_path, monkeypatch)
    assert main(["arena", "easy", str(rival), "--games=1", f"--save={saved}"]) == 0
    assert "game-2.json" in capfd.readouterr().err
    assert saved.read_text() == "made during the run"
    disk.cut_power()
    assert json.loads((tmp_path / "game-2.json").read_text())["format"] == "sixes-game"
