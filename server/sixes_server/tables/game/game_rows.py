"""The SQL with which a game stores itself as it goes."""

BEGIN = "INSERT INTO games VALUES (:game, :code, :rules, :private, :now, NULL, NULL, NULL)"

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

ATTEND = """
    INSERT INTO attendance (game, player, seat, first_round) VALUES (:game, :player, :seat, :round)
    ON CONFLICT DO UPDATE SET seat = :seat, first_round = :round, last_round = NULL
    WHERE :seat NOT NULL
"""

_ATTENDANCE = "UPDATE attendance SET {} WHERE game = :game AND player = :player"
WIN_ROUND = _ATTENDANCE.format("rounds_won = rounds_won + 1")
LEAVE_SEAT = _ATTENDANCE.format("last_round = :round")
PLACE = _ATTENDANCE.format("place = :place")
JUDGE = _ATTENDANCE.format(
    "choices = choices + :choices, loss = loss + :loss, graded = graded + :graded,"
    " good = good + :good"
)

# Whoever is given a seat keeps any rounds that they won from another.
GIVE_SEAT = """
    UPDATE OR REPLACE attendance SET player = :to, rounds_won = (
        SELECT sum(rounds_won) FROM attendance WHERE game = :game AND player IN (:player, :to)
    )
    WHERE game = :game AND player = :player
"""

CLOSE = """
    UPDATE games SET ended_at = :now, ended_uptime = :uptime, result = :result WHERE id = :game
"""

# This is a seat's chips at the start of a round. The round after a game's last has its result's.
_CHIPS_BEFORE = """json_extract(
    coalesce(
        (SELECT chips FROM rounds WHERE game = :game AND number = {round}),
        (SELECT json_extract(result, '$.chips') FROM games WHERE id = :game)
    ),
    '$[' || seat || ']'
)"""

# This adds the rows of a SELECT to the running totals.
ADD_TO_STANDINGS = """
    INSERT INTO standings {rows} ON CONFLICT DO UPDATE SET
        games = games + excluded.games,
        wins = wins + excluded.wins,
        rounds_won = rounds_won + excluded.rounds_won,
        best = coalesce(min(best, excluded.best), best, excluded.best),
        chips = chips + excluded.chips,
        choices = choices + excluded.choices,
        loss = loss + excluded.loss,
        graded = graded + excluded.graded,
        good = good + excluded.good;
"""

# Whoever left is charged to the end of that round, so leaving does not dodge a bad hand.
COUNT = f"""
    UPDATE attendance SET
        counted_at = :now,
        with_people = (SELECT count(*) > 1 FROM attendance WHERE game = :game AND seat NOT NULL),
        chips = {_CHIPS_BEFORE.format(round="last_round + 1")}
            - {_CHIPS_BEFORE.format(round="first_round")}
    WHERE game = :game AND seat NOT NULL;
""" + ADD_TO_STANDINGS.format(
    rows="""SELECT player, with_people, 1, place IS 1, rounds_won, place, chips, choices, loss,
    graded, good FROM attendance WHERE game = :game AND seat NOT NULL"""
)
