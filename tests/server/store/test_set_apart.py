"""A stored table that cannot be read harms only itself."""

import pytest

from tests.harness.memory import play

HARMS = [
    "UPDATE tables SET state = 'not JSON' WHERE code = ?",
    "UPDATE tables SET state = json_set(state, '$.state.seating.seats', json('[]')) WHERE code = ?",
    "UPDATE tables SET state = json_set(state, '$.state.host.appointed', 77) WHERE code = ?",
    "UPDATE tables SET game = 9999 WHERE code = ?",
    "UPDATE rounds SET moves = ' 6D 6D' WHERE game = (SELECT game FROM tables WHERE code = ?)",
    "UPDATE rounds SET deck = '' WHERE game = (SELECT game FROM tables WHERE code = ?)",
    "DELETE FROM rounds WHERE game = (SELECT game FROM tables WHERE code = ?)",
]


@pytest.mark.parametrize("harm", HARMS)
def test_it_is_named_and_left_as_it_is_and_the_rest_are_served(server, harm, caplog):
    (ana,), (bo,) = server.table(1), server.table(1, rules={"rounds": 1})
    code = ana.view.code
    server.database.execute(harm, (code,))
    row = "SELECT * FROM tables WHERE code = ?", (code,)
    stored = server.database.execute(*row).fetchall()
    server.crash()
    assert server.game_server.stored.set_apart == [code]
    assert f"table {code} cannot be read, and is set apart" in caplog.messages
    play([bo.connect()])
    assert ana.connect().view is None
    assert ana.send("create")[0]["type"] == "table"
    assert server.database.execute(*row).fetchall() == stored


def test_the_administrator_can_delete_it(server):
    (ana,) = server.table(1)
    code = ana.view.code
    server.database.execute(HARMS[0], (code,))
    server.crash()
    assert server.admin("close", code.lower()) == f"Deleted {code}, which could not be read."
    server.crash()
    assert server.game_server.stored.set_apart == []


def test_a_game_at_two_tables_goes_on_at_one(server):
    (ana,) = server.table(1, rules={"rounds": 1})
    server.database.execute(
        "INSERT INTO tables SELECT 'TWIN', json_set(state, '$.state.code', 'TWIN'), game, -1,"
        " NULL"
        " FROM tables"
    )
    server.crash()
    assert server.game_server.stored.set_apart == ["TWIN"]
    play([ana.connect()])


@pytest.mark.parametrize("part", ["$.people", "$.state", "$.state.entrants.1"])
def test_a_tournament_is_set_apart_too(server, part):
    ana = server.guest("Ana")
    code = ana.send("create_tournament")[0]["code"]
    ana.send("enter", tournament=code)
    server.database.execute(
        "UPDATE tournaments SET state = json_set(state, ?, json('{}'))", (part,)
    )
    server.crash()
    assert server.game_server.stored.set_apart == [code]
    assert ana.connect().send("create")[0]["type"] == "table"
