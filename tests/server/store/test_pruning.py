"""What is old is told by how long the server has run, and never by the date."""

import logging

import pytest

from sixes_server.settings import DAY
from tests.harness.memory import Server, play

YEAR = 365 * DAY
COUNT = "SELECT " + ", ".join(
    f"(SELECT count(*) FROM {table})"
    for table in ("games", "players", "tables", "feed WHERE room NOT NULL")
)


def club(**settings):
    """A server with a finished game, a paused one, their two players and a line of chat."""
    server = Server(**settings)
    (ana,), (bo,) = server.table(1, rules={"rounds": 1}), server.table(1)
    play([ana])
    ana.send("leave")
    ana.send("lobby_chat", text="bye")
    for guest in (ana, bo):
        guest.drop()
    return server


def stored(server):
    return server.database.execute(COUNT).fetchone()


@pytest.mark.parametrize("jump", [2 * YEAR, 60 * YEAR, -50 * YEAR])
@pytest.mark.parametrize("at_boot", [True, False])
def test_a_wrong_date_prunes_nothing(jump, at_boot):
    server = club()
    server.epoch += jump
    if at_boot:
        server.crash()
    server.wait(7200)
    assert stored(server) == (2, 2, 1, 1)


def test_what_was_stored_under_a_date_in_the_past_survives_its_correction():
    server = Server()
    server.epoch = 0
    (ana,) = server.table(1, rules={"rounds": 1})
    play([ana])
    ana.send("leave")
    ana.drop()
    server.epoch = 57 * YEAR
    server.crash()
    server.wait(7200)
    assert stored(server) == (1, 1, 0, 0)


def test_a_server_that_was_off_for_years_has_lost_nothing():
    server = club()
    server.crash(down_for=3 * YEAR)
    server.wait(7200)
    assert stored(server) == (2, 2, 1, 1)


def test_uptime_adds_up_over_restarts_and_each_pruning_is_logged_with_its_counts(caplog):
    caplog.set_level(logging.INFO, "sixes")
    server = club(keep_games_days=3, keep_players_days=3, keep_chat_days=1)
    for _ in range(2):
        server.wait(1.4 * DAY)
        server.crash()
    assert stored(server) == (2, 2, 1, 0)
    server.wait(0.4 * DAY)
    assert stored(server) == (1, 1, 1, 0)
    assert [line for line in caplog.messages if "pruned" in line] == [
        "pruned as too old: chat 1",
        "pruned as too old: games 1, players 1",
    ]


def test_by_default_nothing_of_a_players_is_ever_pruned():
    server = club()
    server.now += 20 * YEAR
    server.wait(7200)
    assert stored(server) == (2, 2, 1, 1)


def test_a_guest_who_never_played_is_cleared_away():
    server = club()
    server.guest("Passer-by").drop()
    server.wait(29 * DAY)
    assert stored(server) == (2, 3, 1, 1)
    server.wait(2 * DAY)
    assert stored(server) == (2, 2, 1, 1)


def test_a_closed_tables_chat_goes_once_everyone_who_was_there_has_read_it(server):
    ana, bo = server.table(2)
    (line,) = ana.send("chat", text="gg")
    ana.send("read", number=line["number"])
    for guest in (ana, bo):
        guest.send("leave")
        guest.drop()
    server.wait(3 * DAY)
    assert bo.connect(catch_up=True).last("chat")["text"] == "gg"
    bo.send("read", number=line["number"])
    bo.drop()
    server.wait(DAY)
    assert server.database.execute("SELECT count(*) FROM feed WHERE room NOT NULL").get == 0
