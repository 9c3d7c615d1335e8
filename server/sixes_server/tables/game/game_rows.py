"""The SQL with which a game stores itself as it goes."""

from sixes_server.results import ledger

BEGIN = """
    INSERT INTO games (id, code, rules, private, begun_at, ended_uptime)
    VALUES (:game, :code, :rules, :private, :now, NULL)
"""

DEAL = """
    INSERT INTO rounds VALUES (
        :round, :game, :number, :dealer, :chips, :secret, :contributions, :deck, '', :turn, :uptime
    )
"""

# Each row is a round's id, a move, and the next turn. The rounds in play share a few pages, so a
# commit writes little.
MOVES = """
    UPDATE rounds SET moves = moves || made.text, turn = made.turn, moved_at = :uptime
    FROM (
        SELECT value ->> 0 AS id, group_concat(value ->> 1, '' ORDER BY key) AS text,
            max(value ->> 2) AS turn
        FROM json_each(:rows) GROUP BY 1
    ) AS made
    WHERE rounds.id = made.id
"""

WATCH = """
    INSERT INTO ledger (game, alias, part, first_round) SELECT :game, :player, :part, :round
    WHERE NOT EXISTS (SELECT 1 FROM ledger WHERE game = :game AND alias = :player)
"""

SIT = """
    INSERT INTO ledger (game, number, alias, part, seat, first_round, evening, tournament, stage)
    VALUES (:game, :number, :player, 'playing', :seat, :round, :evening, :tournament, :stage)
"""

SCORE = """
    UPDATE ledger SET
        ended_at = iif(:part = 'playing', NULL, iif(part = :part, ended_at, :now)),
        part = :part, last_round = :last_round, cards = :cards, place = :place,
        wins = :place IS 1, chips = :chips, points = :points, rounds_won = :rounds_won,
        choices = :choices, loss = :loss, graded = :graded, good = :good
    WHERE game = :game AND number = :number
"""

RECOUNT = ledger.recount(":game")

CHALLENGE = f"""
    UPDATE ledger SET challenge = :challenge WHERE game = :game;
    {ledger.find_second_tries(":player")}
"""

CLOSE = """
    UPDATE games SET ended_at = :now, ended_uptime = :uptime, result = :result WHERE id = :game;
    UPDATE ledger SET ended_at = :now WHERE game = :game AND ended_at IS NULL;
"""
