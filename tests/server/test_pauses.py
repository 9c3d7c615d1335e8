"""What would stop every table is done in small steps, or on another thread."""

import gc
import sqlite3
import threading
import weakref
from contextlib import closing

import pytest
import trio

from sixes_server import garbage
from sixes_server.store import checkpoints
from tests.harness.cycles import left_in_cycles
from tests.harness.memory import Server
from tests.server.mishaps import KINDS, Evening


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


@pytest.mark.parametrize("kind", KINDS)
def test_an_evening_leaves_no_cycles_which_a_busy_server_would_never_free(kind, monkeypatch):
    kept, boot, wires = [], Server.boot, []

    def boot_and_keep(server):
        boot(server)
        kept.append(server.game_server)  # A real one ends with its process.
        connect = server.game_server.connect
        server.game_server.connect = lambda *it: wires.append(it) or connect(*it)

    monkeypatch.setattr(Server, "boot", boot_and_keep)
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
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE moves (card)")
        with database:
            database.executemany("INSERT INTO moves VALUES (?)", [["7D"]] * 1000)
        await checkpoints.checkpoint(database, path)
        with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as without_log:
            assert without_log.execute("SELECT count(*) FROM moves").fetchone() == (1000,)
    assert threads.count(threading.current_thread()) == on_this_thread
