"""One home for a player's games, wherever they were played."""

import json
import shutil

import pytest

from sixes_client.core import intents
from sixes_client.user_error import UserError
from sixes_protocol import exports, requests
from sixes_server.results import past_games
from tests.harness.laptop import Laptop
from tests.harness.memory import Server, play
from tests.harness.storage import SAMPLES

SHORT = {"rules": {"rounds": 1, "players": 3}, "pace": 0, "turn_seconds": 0}


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path / "ana")


def play_bots(guest, until=lambda view: view.phase == "over"):
    guest.send("create", **SHORT)
    guest.send("start")
    play([guest], until)


def play_at(server, laptop, name, *others):
    """Play one game as a guest, with raw clients of these names."""
    host, *rest = friends = [server.guest(each) for each in others]
    host.send("create", **SHORT)
    for friend in rest:
        friend.send("join", table=host.view.code)
    person = laptop.visit(server, name, requests.Join(host.view.code))
    host.send("start")
    while host.view.phase == "playing":
        if mover := next((each for each in friends if each.view.my_turn), None):
            mover.move()
        else:
            person.press("enter")
            person.wait(1)
    person.wait(0)
    for each in (*friends, person):
        each.send("leave" if each in friends else requests.Leave())
        server.step()
        each.drop()
    return person


def test_two_windows_play_at_once_as_one_player(laptop):
    second = laptop.home.guest("user", no_resume=True)
    play_bots(laptop.window, until=lambda view: len(view.hand) < 10)
    play_bots(second)
    play([laptop.window])
    assert second.last("welcome")["name"] == "user"
    assert (laptop.stats()["games"], len(laptop.games())) == (2, 2)


def test_a_game_left_in_one_window_goes_on_in_another(laptop):
    first = laptop.home.guest("user")
    play_bots(first, until=lambda view: len(view.hand) < 10)
    assert laptop.window.send("unfinished")[0]["games"] == []
    first.drop()
    (game,) = laptop.window.send("unfinished")[0]["games"]
    laptop.window.send("join", table=game["code"])
    assert laptop.window.view.hand == first.view.hand
    assert first.connect(no_resume=True).view is None
    play([laptop.window])
    assert [each.part for each in laptop.games()] == ["played"]


def test_a_game_that_ended_while_the_link_was_down_is_copied_at_the_next_visit(laptop, server):
    (host,) = server.table(1, start=False, rules={"rounds": 1})
    ana = laptop.visit(server, "Ana María", requests.Join(host.view.code))
    host.send("start")
    ana.drop()
    play([host])
    assert laptop.games() == []
    ana.connect()
    assert [each.part for each in laptop.games()] == ["absent"]
    server.admin("void", str(host.view.game_number))
    ana.drop()
    ana.connect()
    assert [each.void for each in laptop.games()] == [True]


def test_a_copy_is_reviewed_and_practised_as_at_its_own_server(laptop, server):
    ana = play_at(server, laptop, "Ana", "Bo")
    there = server.guest("Ana", token=ana.token).send("review", game=1, round=1)[0]
    (game,) = laptop.games()
    here = laptop.window.send("review", game=game.game, round=1)[0]
    assert here["judgements"] == there["judgements"] != []
    assert here["round"] == there["round"]


def test_an_export_takes_everything_to_a_new_laptop(laptop, server, tmp_path):
    play_at(server, laptop, "Ana", "Bo", "Di")
    play_at(server, laptop, "Ana", "Bo", "Di 2")
    play_bots(laptop.window)
    voided = laptop.window.view.game_number
    play_bots(laptop.window, until=lambda view: len(view.hand) < 10)
    laptop.window.send("leave")
    laptop.take_in()
    laptop.ask(requests.Void(voided, True))
    laptop.ask(requests.SamePerson("di", "DI 2"))
    new = Laptop(tmp_path / "new", login="other")
    taken, problems = new.import_(laptop.export(tmp_path / "all"))

    def listed(games):
        return sorted((it.part, it.counts, it.chips, it.good, it.place or 0) for it in games)

    assert (taken.added, problems) == (4, [])
    assert listed(new.games()) == listed(laptop.games())
    assert (new.stats(), new.standings()) == (laptop.stats(), laptop.standings())
    assert {name: row[0] for name, row in new.standings().items()} == {"Ana": 2, "Bo": 2, "Di": 2}
    assert laptop.import_(tmp_path / "all")[0].added == 0
    new.ask(requests.SamePerson("Di 2", "Di 2"))
    assert new.standings()["Di 2"][0] == 1
    with pytest.raises(UserError):
        new.ask(requests.SamePerson("Di", "Nobody"))


def test_the_latest_correction_holds_whoever_imports_from_whom(laptop, server, tmp_path):
    for name in ("Di", "Di 2"):
        play_at(server, laptop, "Ana", "Bo", name)
    friend = Laptop(tmp_path / "friend", login="Zoe", seed=5)
    play_bots(friend.window)

    def pass_on(source, target):
        file = source.export(tmp_path / "file")
        return target.import_(file, whose="theirs")[0].corrections

    def games(each):
        return {name: row[0] for name, row in each.standings().items()}

    assert pass_on(laptop, friend) == 0
    first = laptop.games()[-1].game
    laptop.ask(requests.Void(first, True))
    laptop.ask(requests.SamePerson("Di", "Di 2"))
    assert (pass_on(laptop, friend), games(friend)) == (2, {"Ana": 1, "Bo": 1, "Di": 1})
    laptop.ask(requests.Void(first, False))
    laptop.ask(requests.SamePerson("Di 2", "Di 2"))
    undone = {"Ana": 2, "Bo": 2, "Di": 1, "Di 2": 1}
    stale = friend.export(tmp_path / "stale")
    header = json.loads(stale.read_text().partition("\n")[0])
    assert ["Di", "Di 2"] in header["people"]
    assert (laptop.import_(stale, whose="theirs")[0].corrections, games(laptop)) == (0, undone)
    assert (pass_on(laptop, friend), games(friend)) == (2, undone)
    assert pass_on(laptop, friend) == 0


def test_a_copy_follows_the_administrator_within_a_minute(laptop, server):
    play_at(server, laptop, "Ana", "Bo")
    ana = laptop.visit(server, "Ana", intents.JoinServer(None, ""))
    for action, games in (("void", 0), ("unvoid", 1), ("void", 0)):
        server.admin(action, "1")
        ana.wait(60)
        assert laptop.stats()["games"] == games


def test_a_copy_of_an_old_game_follows_at_the_next_visit(laptop, server, monkeypatch):
    monkeypatch.setattr(past_games, "_A_PAGE", 1)
    play_at(server, laptop, "Ana", "Bo")
    play_at(server, laptop, "Ana", "Bo")
    assert laptop.stats()["games"] == 2
    server.admin("void", "1")
    laptop.visit(server, "Ana", intents.JoinServer(None, "")).wait(1)
    assert laptop.stats()["games"] == 1


def test_a_game_that_one_window_has_open_is_refused_to_another(laptop):
    play_bots(laptop.window, until=lambda view: True)
    other = laptop.home.guest("user", token="o" * 32, no_resume=True)
    for request in ("join", "watch"):
        assert other.send(request, table=laptop.window.view.code)[0]["cause"] == "other_window"


def test_games_are_numbered_one_after_another(laptop, server):
    play_bots(laptop.window)
    play_at(server, laptop, "Ana", "Bo")
    laptop.take_in()
    play_bots(laptop.window)
    assert sorted(each.game for each in laptop.games()) == [1, 2, 3]


def test_a_namesake_at_the_same_table_is_never_taken_for_the_user(laptop, server):
    play_at(server, laptop, "Ana", "Bo")
    play_at(Server(1), laptop, "Ana", "Ana")
    assert laptop.stats()["games"] == 2
    assert sorted(each.seat for each in laptop.games()) == [1, 1]


def test_a_friends_export_is_not_taken_for_ones_own_unless_one_says_so(laptop, server, tmp_path):
    play_at(server, laptop, "Ana", "Bo")
    file = laptop.export(tmp_path / "ana.jsonl")
    friend = Laptop(tmp_path / "friend", seed=5)
    play_bots(friend.window)
    assert friend.import_(file)[0].friends == ["Ana"]
    assert (friend.stats()["games"], set(friend.standings())) == (1, {"Ana", "Bo"})
    friend.import_(file, whose="mine")
    assert friend.stats()["games"] == 2
    friend.import_(file, whose="theirs")
    assert friend.stats()["games"] == 1


def test_each_bad_file_or_game_is_named_and_the_rest_go_in(laptop, tmp_path, monkeypatch):
    for _ in range(4):
        play_bots(laptop.window)
    header, good, altered, cut, _lost = laptop.export(tmp_path / "all").read_text().splitlines()
    game = json.loads(altered)
    game["chips"].reverse()
    game["chips"][0] += 1
    lines = header, good, json.dumps(game), cut[:100]
    (tmp_path / "bad").write_text("\r\n".join(lines), encoding="utf-8-sig")
    (tmp_path / "picture").write_bytes(b"\x89PNG\xff")
    (tmp_path / "large").write_bytes(b" " * 100_001)
    monkeypatch.setattr(exports, "LARGEST_FILE", 100_000)
    paths = [tmp_path / name for name in ("picture", "missing", "large", "bad")]
    new = Laptop(tmp_path / "new", login="Ana")
    taken, problems = new.import_(*paths, SAMPLES / "game-1.json")
    causes = "not UTF-8", "No such file", "larger than", "cut short", "game 2 fails", "game 3 fails"
    assert [cause in problem for cause, problem in zip(causes, problems, strict=True)] == [True] * 6
    assert taken.added == len(new.games()) == 2


def test_the_first_start_takes_in_what_the_last_releases_servers_hold(tmp_path):
    folders = {"solo/1": "6-season", "solo/2": 1, "host/1": 2}
    for folder, sample in folders.items():
        (path := tmp_path / "old" / "sixes" / folder).mkdir(parents=True)
        shutil.copy(SAMPLES / f"database-{sample}.db", path / "sixes.db")
    laptop = Laptop(tmp_path / "old")
    assert laptop.standings()["P2"] == (1, 1, 16)
    unfinished = laptop.window.send("unfinished")[0]["games"]
    hands = []
    assert len({game["code"] for game in unfinished}) == len(unfinished)
    # The samples also have tables for several people, which a solo server never had.
    for game in (each for each in unfinished if len(each["code"]) == 6 and not each.get("daily")):
        laptop.window.send("join", table=game["code"])
        hands.append(laptop.window.view and laptop.window.view.hand)
        laptop.window.send("leave", set_aside=True)
    assert ["2S", "3S", "6S", "7S", "JS", "6C"] in hands


def test_no_other_server_takes_games_in_or_lets_a_player_change_its_records(server):
    guest = server.guest()
    assert guest.refused("take_in") == guest.refused("void", game=1, void=True) == "not_host"
    assert guest.refused("same_person", name="a", other="b") == "not_host"
