import pytest

from sixes_client.ssh.held_games import HOLD_SECONDS, HeldGames, command_to_get
from sixes_protocol.saved_game import LARGEST_FILE


def test_a_game_is_held_for_an_hour_from_its_last_save():
    now = 0
    games = HeldGames(lambda: now)
    first, second = games.hold(b"first"), games.hold(b"second")
    now = HOLD_SECONDS - 1
    assert games.get(first.lower()) == b"first"
    assert games.hold(b"second") == second
    now = HOLD_SECONDS
    assert [games.get(code) for code in (first, second, "ABCD")] == [None, b"second", None]


def test_the_oldest_makes_room():
    games = HeldGames(lambda: 0)
    codes = [games.hold(bytes([number]) * LARGEST_FILE) for number in range(5)]
    assert [games.get(code) is not None for code in codes] == [False, True, True, True, True]


@pytest.mark.parametrize(
    ("name", "user"), [("ana", "ana"), ("Ana Luz", "guest"), ("-oX", "guest"), ("$(id)", "guest")]
)
def test_the_command_needs_no_quoting(name, user):
    command = command_to_get("ABCDEFGHIJ", name, "fd00::1", ["-p", "6622"], ".json")
    assert command == f"ssh -p 6622 {user}@fd00::1 save ABCDEFGHIJ > sixes-ABCD.json"
