"""Entering a tournament by its code, and a player's one place."""

from tests.server.tournaments.test_tournaments import tournament


def test_a_tables_code_enters_no_tournament(server):
    (ana,) = server.table(1, start=False)
    assert server.guest("Bo").refused("enter", tournament=ana.view.code) == "no_such_table"


def test_nobody_enters_once_the_last_game_has_begun(server):
    organiser, _ = tournament(server, start=True, games=1)
    code, late = organiser.tournament["code"], server.guest("Late")
    assert late.refused("enter", tournament=code) == "not_now"
    assert late.send("watch", table=code)[0]["type"] == "tournament"


def test_of_two_stored_tables_that_hold_one_player_they_are_at_their_own(server):
    (ana,) = server.table(1, start=False)
    code = ana.view.code
    server.database.execute(
        "CREATE TEMP TABLE twin AS SELECT * FROM tables;"
        "UPDATE twin SET state = replace(state, code, 'KRMW'), code = 'KRMW';"
        "INSERT INTO tables SELECT * FROM twin"
    )
    server.crash()
    assert ana.connect().view.code == code
    assert list(server.lobby.tables) == [code]
