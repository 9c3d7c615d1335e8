"""What a tournament needs: news of each game's end, and tables that the server itself runs."""

from sixes_protocol.rules import Rules
from sixes_server.tables.changes import clock
from sixes_server.tables.kinds import Setup
from tests.harness.memory import framed, play

SETUP = Setup(Rules(rounds=1), False, 0, 0.1, "steady", hints=True, origin="")


def listen(server):
    heard = []
    server.game_server.game_endings.subscribe(heard.append)
    return heard


def counted(server):
    return server.database.execute("SELECT sum(games) FROM ledger WHERE counts").fetchone()[0]


def start(server, table):
    server.do(server.lobby.start, table, server.now)


def test_a_subscriber_hears_of_each_finished_game_once_and_of_no_other(server):
    heard = listen(server)
    server.guest("Quitter").write(framed("create") + framed("start") + framed("leave"))
    ana, bo = server.table(2, rules={"rounds": 1})
    server.guest("Spectator").send("watch", table=ana.view.code)
    play([ana, bo])
    server.wait(60)
    (ended,) = heard
    assert (ended.game, ended.table) == (ana.view.game_number, ana.view.code)
    places = {each.name: each.score.place for each in ended.results}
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


def test_a_subscriber_that_fails_harms_neither_the_table_nor_the_others(server, caplog):
    server.game_server.game_endings.subscribe(lambda ended: 1 / 0)
    heard = listen(server)
    (ana,) = server.table(1, rules={"rounds": 1})
    play([ana])
    assert (len(heard), counted(server), len(server.lobby.tables)) == (1, 1, 1)
    assert "a subscriber failed" in caplog.text


def test_a_subscriber_can_seat_the_players_at_a_new_table_and_start_it(server):
    def next_game(ended):
        table = server.lobby.open(SETUP, None, server.now)
        for result in ended.results:
            server.lobby.join(server.lobby.players.by_id[result.player], table, None, server.now)
        server.lobby.start(table, server.now)

    server.game_server.game_endings.subscribe(next_game)
    ana, bo = server.table(2, rules={"rounds": 1})
    first = ana.view.code
    play([ana, bo], until=lambda view: view.code != first)
    assert (ana.count("game_over"), ana.view.phase, bo.view.seat) == (1, "playing", 1)
    assert list(server.lobby.tables) == [ana.view.code]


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
    assert [ended.results for ended in heard] == [[]]
