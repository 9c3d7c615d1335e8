"""What would stop every table is done in small steps, or on another thread."""

import gc
import threading
import weakref
from contextlib import closing
from unittest.mock import Mock

import pytest
import trio

from sixes_server import garbage
from sixes_server.settings import DAY
from sixes_server.store import checkpoints
from sixes_server.store.database import connect
from tests.harness.cycles import left_in_cycles
from tests.harness.memory import Server, framed
from tests.server.mishaps.evening import KINDS, Evening
from tests.server.tournament.test_tournaments import finish, told, tournament


class Loop:
    def __init__(self):
        self.itself = self


async def test_young_garbage_goes_at_once_and_old_garbage_when_everyone_has_left(autojump_clock):
    old, connections = Loop(), ["someone"]
    was_old = weakref.ref(old)
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(garbage.collect_in_small_steps, connections)
            await trio.sleep(3)
            del old
            young = weakref.ref(Loop())
            await trio.sleep(3)
            assert (young(), bool(was_old())) == (None, True)
            connections.clear()
            await trio.sleep(3)
            assert was_old() is None
            nursery.cancel_scope.cancel()
    finally:
        gc.unfreeze()
        gc.enable()


@pytest.fixture
def servers_and_wires_kept(monkeypatch):
    """A real server ends with its process, and only a test's wire refers to its connection."""
    kept, boot = [], Server.boot

    def boot_and_keep(server):
        boot(server)
        kept.append(server.game_server)
        connect = server.game_server.connect
        server.game_server.connect = lambda *it: kept.append(it) or connect(*it)

    monkeypatch.setattr(Server, "boot", boot_and_keep)


@pytest.mark.usefixtures("servers_and_wires_kept")
@pytest.mark.parametrize("kind", KINDS)
def test_an_evening_leaves_no_cycles_which_a_busy_server_would_never_free(kind):
    with left_in_cycles() as found:
        evening = Evening(seed=1, kind=kind)
        assert evening.run()
        for guest in evening.guests:
            guest.send("leave")
            guest.drop()
        evening.server.wait(3600)
        assert not evening.server.lobby.tables
        evening.server.wait(evening.server.settings.hold_seat_seconds)
        assert not evening.server.game_server.tournaments.by_code
    assert found == set()


@pytest.mark.usefixtures("servers_and_wires_kept")
@pytest.mark.parametrize("ending", ["podium", "ended early", "closed", "expired"])
def test_nor_does_a_tournament_with_its_screens_and_the_lobbys_chat(ending):
    with left_in_cycles() as found:
        server = Server(keep_paused_days=7)
        organiser, entrants = tournament(server, start=True, games=2)
        code = told(organiser)["code"]
        screens = [server.screen(code), server.screen(entrants[0].view.code)]
        finish(organiser, entrants)
        organiser.send("next_game")
        screens[0].send("watch", table=entrants[0].view.code)
        organiser.send("lobby_chat", text="Good luck")
        assert organiser.count("lobby_chat") == 1
        if ending == "podium":
            finish(organiser, entrants)
        elif ending == "ended early":
            organiser.send("end_tournament")
        elif ending == "closed":
            server.admin("close", code)
        for guest in (organiser, *entrants, *screens):
            guest.drop()
        server.wait(8 * DAY)
        players = server.lobby.players
        assert not (server.game_server.tournaments.by_code or server.lobby.tables)
        assert not (players.by_id or players.screens)
    assert found == set()


def test_nor_does_a_connection_that_a_full_server_turns_away():
    server, heard = Server(connections=1), []
    server.guest()
    wire = Mock(encrypted=False, send=heard.extend)
    with left_in_cycles() as found:
        connection = server.game_server.connect(wire, "127.0.0.1", 0)
        server.game_server.receive(connection, framed("hello", protocol=1, name="Bo"), 0)
        server.step()
        server.game_server.disconnect(connection, 0)
        del connection
    assert b"server_full" in heard[0]
    assert found == set()


@pytest.mark.parametrize(("longest", "on_this_thread"), [(10**6, 0), (1, 1)])
async def test_the_log_is_copied_on_another_thread_but_for_the_end_of_a_long_one(
    tmp_path, monkeypatch, longest, on_this_thread
):
    threads, checkpoint, path = [], checkpoints._copy_log, tmp_path / "sixes.db"

    def noted(database):
        threads.append(threading.current_thread())
        return checkpoint(database)

    monkeypatch.setattr(checkpoints, "_copy_log", noted)
    monkeypatch.setattr(checkpoints, "_LONGEST_LOG", longest)
    with closing(connect(str(path))) as database:
        database.execute("PRAGMA journal_mode = WAL; CREATE TABLE moves (card)").fetchall()
        with database:
            database.executemany("INSERT INTO moves VALUES (?)", [["7D"]] * 1000)
        await checkpoints.checkpoint(database, path)
        with closing(connect(f"{path.as_uri()}?immutable=1")) as without_log:
            assert without_log.execute("SELECT count(*) FROM moves").fetchone() == (1000,)
    assert threads.count(threading.current_thread()) == on_this_thread
