"""What a tournament needs: news of each game's end, and tables that the server itself runs."""

from sixes_protocol.rules import Rules
from sixes_server.tables.changes import clock
from sixes_server.tables.kinds import Setup
from tests.harness.memory import framed, play

SETUP = Setup(Rules(rounds=1), False, 0, 0.1, "steady", hints=True, origin="")


def listen(server):
    heard = []
    server.lobby.observer.game_ended = lambda table, results: heard.append((table.code, results))
    return heard


def counted(server):
    return server.database.execute("SELECT sum(games) FROM ledger WHERE counts").fetchone()[0]


def start(server, table):
    server.do(server.lobby.start, table, server.now)


def test_the_observer_hears_of_each_finished_game_once_and_of_no_other(server):
    heard = listen(server)
    server.guest("Quitter").write(framed("create") + framed("start") + framed("leave"))
    ana, bo = server.table(2, rules={"rounds": 1})
    server.guest("Spectator").send("watch", table=ana.view.code)
    play([ana, bo])
    server.wait(60)
    ((code, results),) = heard
    assert code == ana.view.code
    places = {each.name: each.score.place for each in results}
    assert places == {"Ana": ana.view.game.place_of(0), "Bo": ana.view.game.place_of(1)}


def test_the_standings_are_stored_with_the_last_move(server):
    (ana,) = server.table(1, rules={"rounds": 1})
    seen, hear = [], ana.wire.send

    def hear_then_look(frames):
        hear(frames)
        seen.append((ana.view.phase, counted(server)))

    ana.wire.send = hear_then_look
    play([ana])
    assert set(seen) == {("playing", None), ("over", 1)}


def test_nobody_hosts_a_table_that_the_server_opened_even_after_a_restart(server):
    code = server.do(server.lobby.open, SETUP, None, server.now).code
    guests = [server.guest(name) for name in ("Ana", "Bo")]
    server.crash()
    for guest in guests:
        guest.connect().send("join", table=code)
    assert [guest.refused("start") for guest in guests] == ["not_host"] * 2
    start(server, server.lobby.find(code))
    guests[0].send("leave")
    server.crash()
    assert guests[1].connect().refused("pause") == "not_host"
    play(guests[1:])


def test_with_no_host_to_excuse_them_the_absent_hold_nobody_up(server):
    table = server.do(server.lobby.open, SETUP, None, server.now)
    guests = [server.guest() for _ in range(3)]
    for guest in guests:
        guest.send("join", table=table.code)
    clock.set_waiting(table, others_wait=True)
    start(server, table)
    for guest in guests[1:]:
        guest.drop()
    play(guests[:1])
    assert guests[0].view.game_over


def test_a_table_of_bots_alone_plays_its_game_whoever_watches(server):
    heard = listen(server)
    table = server.do(server.lobby.open, SETUP, None, server.now)
    start(server, table)
    passer_by = server.guest()
    passer_by.send("watch", table=table.code)
    passer_by.send("leave")
    server.wait(60)
    assert heard == [(table.code, [])]
