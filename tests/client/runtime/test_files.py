import shutil
from pathlib import Path

import pytest

from sixes_client.core.address import Address, Found
from sixes_client.core.effects import SaveFile
from sixes_client.core.preferences import Preferences
from sixes_client.runtime import files, game_files
from sixes_client.runtime.credentials import KnownServers
from sixes_client.runtime.discovery import found_from
from sixes_client.runtime.local_server import free_folder
from sixes_client.runtime.token_files import TokenFile
from sixes_client.user_error import UserError
from tests.harness.people import Person
from tests.harness.power_cut import Disk
from tests.harness.systems import make_link, needs_unix

SAMPLES = Path(__file__).parents[2] / "samples/client-1"
SETTINGS = (SAMPLES / "settings.json").read_bytes()


def at_home(server, saved=None):
    if saved is not None:
        files.settings_path().parent.mkdir(parents=True, exist_ok=True)
        files.settings_path().write_bytes(saved)
    return Person(server, destination=None)


def test_settings_are_changed_on_screen_and_remembered(server):
    ana = at_home(server)
    ana.click("Settings")
    ana.press("down", "right")
    assert "Ajustes" in ana.sees()
    assert "Jugar contra bots" in at_home(server).sees()


@pytest.mark.parametrize(
    "saved",
    [
        SETTINGS,
        b"\xef\xbb\xbf" + SETTINGS.replace(b"\n", b"\r\n"),
        SETTINGS.replace(b'"deck": "spanish"', b'"Deck": "SPANISH "'),
    ],
    ids=["format 1", "bom and crlf", "letter case"],
)
def test_saved_settings_open(server, saved):
    wanted = Preferences(
        name="Ñandú",
        language="eo",
        deck="spanish",
        theme="classic",
        bell=False,
        motion=False,
        autoplay=True,
    )
    assert at_home(server, saved).state.preferences == wanted


@pytest.mark.parametrize("name", ["theme", "language", "motion", "colour"])
def test_one_wrong_setting_is_named_and_the_rest_are_kept(server, name):
    state = at_home(server, f'{{"{name}": "pink", "bell": false}}'.encode()).state
    assert f"“{name}” is wrong" in state.status_message
    assert state.preferences == Preferences(bell=False)


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (b"{", "cannot be read"),
        ("{}".encode("utf-16"), "is not UTF-8 text"),
        (b'{"version": 0}', "cannot be read"),
        (b'{"version": "1"}', "cannot be read"),
        (b'{"version": 2}', "newer Sixes"),
    ],
)
def test_settings_that_cannot_be_read_are_named_and_never_written_over(server, saved, complaint):
    ana = at_home(server, saved)
    assert complaint in ana.scene.status_message
    ana.press("up", "enter")
    ana.click("Bell")
    assert not ana.state.preferences.bell
    assert files.settings_path().read_bytes() == saved


def test_settings_that_are_a_link_stay_one(server, tmp_path):
    (kept := tmp_path / "dotfiles.json").write_text("{}")
    files.private_directory(files.settings_path().parent)
    make_link(files.settings_path(), kept)
    ana = at_home(server)
    ana.click("Settings")
    ana.click("Bell")
    assert files.settings_path().is_symlink()
    assert '"bell": false' in kept.read_text()


def test_a_slot_and_the_known_servers_of_format_1_open(server):
    folder = files.private_directory(files.data_path() / "tokens/key")
    shutil.copy(SAMPLES / "slot.json", folder / "1.json")
    shutil.copy(SAMPLES / "servers.json", files.data_path())
    stored = TokenFile.take("key", "Renamed", usual=True).stored
    assert (stored.token, stored.pledges["0" * 64].acknowledged) == (
        "a-sample-token-that-opens-no-real-seat",
        True,
    )
    ana = at_home(server)
    ana.click("Play with friends")
    assert "Join 127.0.0.1:7000" in ana.sees()


def test_each_window_gets_its_own_token_and_a_seat_is_preferred():
    slots = [TokenFile.take("key", "ana", usual=True) for _ in range(5)]
    assert len({slot.stored.token for slot in slots}) == 5
    slots[3].stored.table = "KRMW"
    slots[3].save()
    for slot in slots:
        slot.release()
    tokens = [slot.stored.token for slot in slots]
    assert TokenFile.take("key", "Bo", usual=False).stored.token not in tokens
    assert TokenFile.take("other key", "ana", usual=True).stored.token not in tokens
    assert TokenFile.take("key", "Ana", usual=False).stored.token == tokens[3]


@pytest.mark.parametrize("usual", [False, True])
def test_a_player_who_moved_here_is_not_given_the_machines_own_name(usual):
    slot = TokenFile.take("key", "Sol", usual)
    slot.stored.name, slot.stored.own_name = "Ana", "Sol"
    slot.save()
    slot.release()
    assert TokenFile.take("key", "Sol", usual).stored.name == "Ana"


@needs_unix("permission bits")
def test_tokens_are_owner_only():
    TokenFile.take("key", "ana", usual=True)
    paths = [files.data_path(), *files.data_path().rglob("*")]
    assert len(paths) >= 4
    assert not [path for path in paths if path.stat().st_mode & 0o077]


def test_a_token_is_on_disk_before_it_can_be_used(tmp_path, monkeypatch):
    disk = Disk(tmp_path, monkeypatch)
    taken = TokenFile.take("key", "ana", usual=True)
    taken.release()
    disk.cut_power()
    assert TokenFile.take("key", "ana", usual=True).stored.token == taken.stored.token


def test_settings_and_known_servers_survive_a_power_cut(server, tmp_path, monkeypatch):
    disk = Disk(tmp_path, monkeypatch)
    ana = at_home(server)
    ana.click("Settings")
    ana.click("Bell")
    KnownServers.load().note(Address("casa", 7), "key")
    disk.cut_power()
    assert not at_home(server).state.preferences.bell
    assert KnownServers.load().keys == {"casa:7": "key"}


def test_whether_a_game_is_unfinished_survives_a_power_cut(tmp_path, monkeypatch):
    for unfinished in (True, False):
        disk = Disk(tmp_path, monkeypatch)
        with free_folder() as folder:
            folder.mark(unfinished)
        disk.cut_power()
        assert folder.unfinished == unfinished


def test_saved_files_survive_a_power_cut_and_none_replaces_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    disk = Disk(tmp_path, monkeypatch)
    assert game_files.save_file(SaveFile("results", ".csv", b"first")) == "Saved as results.csv"
    assert game_files.save_file(SaveFile("results", ".csv", b"second")) == "Saved as results-2.csv"
    disk.cut_power()
    assert (tmp_path / "results.csv").read_bytes() == b"first"
    assert (tmp_path / "results-2.csv").read_bytes() == b"second"


def test_two_hosts_run_at_once_and_an_unfinished_one_is_found_first():
    with free_folder() as first, free_folder() as second:
        assert first != second
        second.mark(True)
    with free_folder() as again:
        assert again == second


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("Casa.local", "casa.local", 6606),
        (" 10.0.0.5:7 ", "10.0.0.5", 7),
        ("[::1]:7", "::1", 7),
        ("::1", "::1", 6606),
        ("[fe80::1%eth0]", "fe80::1%eth0", 6606),
    ],
)
def test_addresses(typed, host, port):
    assert Address.parse(typed) == Address(host, port) == Address.parse(str(Address(host, port)))


@pytest.mark.parametrize(
    "typed",
    ["", "casa:", "casa:0", "casa:70000", "casa:x", "a:b:7", "http://casa", "a b", "ana@casa"],
)
def test_what_is_not_an_address(typed):
    with pytest.raises(UserError, match="is not an address"):
        Address.parse(typed)


def test_an_announcement_is_untrusted_text():
    words = {
        b"name": b"\x1b[2J\xff" + b"x" * 200,
        b"tables": b"KRMW:3 \x1b:9 rm:1 " + b"CCCC:1 " * 30,
    }
    found = found_from(words, ["127.0.0.1", "172.17.0.1", "10.0.0.5"], 7, own=["10.0.0.9/24"])
    assert found == Found(
        "[2J\ufffd" + "x" * 26, Address("10.0.0.5", 7), (("KRMW", 3), *[("CCCC", 1)] * 5)
    )
    assert found_from({b"name": None}, ["127.0.0.1"], 7, own=[]) is None
