import pytest

from sixes_client import cli
from sixes_client.commands import flags, usage
from sixes_client.core.intents import DismissStatusMessage, Host, JoinServer
from sixes_protocol import requests
from sixes_protocol.rules import Rules
from tests.harness.people import LOBBY, Person


def test_a_wrong_code_leads_to_the_lobby_with_one_sentence(server):
    ana = Person(server, destination=JoinServer(None, "xxxx"))
    assert "There is no table with that code. Check it with the host." in ana.sees()
    assert "Lobby" in ana.sees()


def test_the_lobby_lists_tables_as_they_appear_and_enter_joins(server):
    ana = Person(server)
    code = server.table(2, start=False)[0].view.code
    ana.wait(2)
    assert "3 free seats · Ana 2, Bo" in ana.sees()
    ana.press("enter")
    assert ana.view.code == code


def test_the_cursor_starts_on_an_open_table_though_the_list_comes_after_the_welcome(server):
    code = server.table(2, start=False)[0].view.code
    ana = Person(server, destination=None)
    ana.tamper = lambda fields: ana.sees() and fields  # A screen is drawn before each message.
    ana.arrive(LOBBY)
    assert f"▶ Table {code}" in ana.sees()


def test_a_full_table_is_watched_and_a_spectator_finds_it_again_after_a_drop(server):
    code = server.table()[0].view.code
    late = Person(server, "Late", JoinServer(None, code))
    assert "Every seat is taken, so you are watching." in late.sees()
    late.drop()
    assert "Reconnecting in 3 s" in late.sees()
    late.connect()
    assert (late.view.code, late.view.seat) == (code, None)


def test_a_spectator_picks_a_bots_seat(server):
    code = server.table(1)[0].view.code
    late = Person(server, "Late", requests.Watch(code))
    late.press("escape")
    late.click("Take Inma's seat")
    assert "You take Inma's seat at the next deal." in late.sees()


def test_the_form_makes_the_table_and_everyone_sees_what_differs(server):
    ana = Person(server)
    ana.click("Play with friends")
    ana.click("New table")
    ana.press("down", "right", "down", "left")
    ana.click("More options")
    ana.press("enter", *"101", "enter")
    assert "Type a number from 1 to 100." in ana.sees()
    ana.press("c-u", *"15", "enter")
    ana.click("Hints")
    ana.press("escape")
    assert "Chips each: 15 · Hints: off" in ana.sees()
    ana.click("Open the table")
    assert ana.view.rules == Rules(start=5, players=4, chips=15)
    bo = Person(server, "Bo", requests.Join(ana.view.code))
    assert "House rules: 4 players, 15 chips each, lines start at 5, no hints." in bo.reads()


def test_flags_make_the_same_table():
    words = (
        "--lang es host --preset sevens --players 3 --sudden-death --pace 0,5 --clock 0 --no-hints"
    )
    options = vars(usage.parser().parse_args(words.split()))
    rules = Rules(deck=52, start=7, players=3, sudden_death=True)
    assert flags.table(options, requests.Create()) == requests.Create(
        rules, turn_seconds=0, pace=0.5, hints=False
    )
    assert options["lang"] == "es"


@pytest.mark.parametrize(
    "words", ["solo --players 7", "solo --deck 41", "host --clock 0.5", "--name " + "x" * 21]
)
def test_a_wrong_flag_is_wrong_usage(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        usage.parser().parse_args(words.split())
    assert "takes" in capsys.readouterr().err


def test_a_host_is_warned_before_closing_the_server_on_others(server):
    ana = Person(server, destination=Host(requests.Create()))
    server.table(2, private=True)
    ana.wait(2)
    ana.press("c-c")
    assert "This closes the server on 2 other players." in ana.reads()


def test_that_warning_counts_a_friend_who_has_dropped(server):
    ana = Person(server, destination=Host(requests.Create()))
    bo = Person(server, "Bo", JoinServer(None, ana.view.code))
    ana.press("enter")
    bo.drop()
    ana.wait(5)
    assert ana.session.lobby.tables.online == 1
    ana.press("c-c")
    assert "This closes the server on 1 other player." in ana.reads()


def test_a_finished_game_is_saved_from_the_lobby_and_verifies(
    server, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    ana = Person(
        server, destination=requests.Create(Rules(chips=100, rounds=25), pace=0), start=True
    )
    ana.play_until(lambda: ana.view.phase == "over" and not ana.result)
    ana.press("l")
    ana.wait(0)
    for label in ("Your games and standings", "Your finished games", "won by", "Save", "Save"):
        ana.click(label)
        ana.do(DismissStatusMessage())
    first, second = sorted(tmp_path.glob("sixes-*.json"))
    assert first.read_bytes() == second.read_bytes()
    assert cli.main(["verify", str(first)]) == 0
    assert "all 25 rounds" in capsys.readouterr().out


def test_a_player_renames_and_deletes_themselves(server):
    ana = Person(server)
    ana.click("Settings")
    ana.press("enter", "c-u", *"Anita", "enter", "escape")
    assert "You are Anita." in ana.sees()
    ana.click("Your games and standings")
    ana.click("Delete me")
    ana.click("Delete me")
    assert "The server has deleted your record." in ana.sees()
    assert not server.database.execute("SELECT 1 FROM players").fetchall()
