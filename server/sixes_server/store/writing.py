"""The SQL that stores each fact."""

from typing import assert_never

import apsw
import msgspec

from sixes_protocol.events import MadeFor
from sixes_server.store import challenges, chat_and_news, facts, player_rows, results, standings
from sixes_server.store.moment import Moment

PASS = "-"
BY_BOT = "*"
# One of these follows a bot's mark when the move was made for a person.
MADE_FOR_MARKS: dict[MadeFor, str] = {"clock": "!", "away": "+"}

# A seat's chips at the start of a round. The round after a game's last has its result's.
_CHIPS_BEFORE = """json_extract(
    coalesce(
        (SELECT chips FROM rounds WHERE game = ?1 AND number = {round}),
        (SELECT json_extract(result, '$.chips') FROM games WHERE id = ?1)
    ),
    '$[' || seat || ']'
)"""
# Whoever left is charged to the end of that round, so leaving does not dodge a bad hand.
_MARK_COUNTED = f"""
    UPDATE attendance SET
        counted_at = ?2,
        with_people = (SELECT count(*) > 1 FROM attendance WHERE game = ?1 AND seat NOT NULL),
        chips = {_CHIPS_BEFORE.format(round="last_round + 1")}
            - {_CHIPS_BEFORE.format(round="first_round")}
    WHERE game = ?1 AND seat NOT NULL
"""
_COUNT_GAME = standings.ADD_ROWS.format(
    rows="""SELECT player, with_people, 1, place IS 1, rounds_won, place, chips, choices, loss,
    graded, good FROM attendance WHERE game = ? AND seat NOT NULL"""
)


def write(database: apsw.Connection, fact: facts.Fact, now: Moment) -> None:
    run = database.execute
    match fact:
        case facts.MoveMade():
            # A round is one row. The rounds in play share a few pages, so a commit writes little.
            move = f" {fact.card or PASS}"
            if fact.by_bot:
                move += BY_BOT + (MADE_FOR_MARKS[fact.made_for] if fact.made_for else "")
            run(
                "UPDATE rounds SET moves = moves || ?, turn = ?, moved_at = ? WHERE id = ?",
                (move, fact.turn, now.uptime, fact.round),
            )
        case facts.RoundDealt():
            _add_round(database, fact, now)
        case facts.RoundWon():
            run(
                "UPDATE attendance SET rounds_won = rounds_won + 1 WHERE game = ? AND player = ?",
                (fact.game, fact.player),
            )
        case facts.ChoicesJudged(game, player, judged):
            run(
                "UPDATE attendance SET choices = choices + ?, loss = loss + ?,"
                " graded = graded + ?, good = good + ? WHERE game = ? AND player = ?",
                (judged.choices, judged.loss, judged.graded, judged.good, game, player),
            )
        case facts.MistakesLeft():
            run(
                "UPDATE attendance SET mistakes = ? WHERE game = ? AND player = ?",
                (_json(fact.mistakes), fact.game, fact.player),
            )
        case facts.ChallengeFinished():
            challenges.add(database, fact)
        case facts.GameSetAside(player, table):
            date = table.setup.daily.date if table.setup.daily else ""
            aside = table.game, player, date, _json(table)
            run("REPLACE INTO games_set_aside VALUES (?, ?, ?, ?)", aside)
        case facts.GameTakenUp(game):
            run("DELETE FROM games_set_aside WHERE game = ?", (game,))
            run("UPDATE games SET ended_at = NULL, ended_uptime = NULL WHERE id = ?", (game,))
            run("UPDATE attendance SET mistakes = NULL WHERE game = ?", (game,))
        case facts.TableSet():
            row = fact.code, _json(fact), fact.game, now.uptime
            run("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)", row)
        case facts.TableClosed():
            run("DELETE FROM tables WHERE code = ?", (fact.code,))
        case facts.TournamentSet():
            run("REPLACE INTO tournaments VALUES (?, ?, ?)", (fact.code, _json(fact), now.uptime))
        case facts.EntrantSet():
            entrant = fact.tournament, fact.player, _json(fact)
            run("REPLACE INTO entrants VALUES (?, ?, ?)", entrant)
        case facts.EntrantRemoved():
            run(
                "DELETE FROM entrants WHERE tournament = ? AND player = ?",
                (fact.tournament, fact.player),
            )
        case facts.TournamentClosed():
            run("DELETE FROM tournaments WHERE code = ?", (fact.code,))
            run("DELETE FROM entrants WHERE tournament = ?", (fact.code,))
        case facts.ResultsKept():
            results.add(database, fact, now)
        case facts.GameBegun():
            run(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, NULL, NULL, NULL)",
                (fact.game, fact.code, _json(fact.rules), fact.private, now.date),
            )
        case facts.GameClosed():
            _close_game(database, fact, now)
        case facts.GameCounted():
            run(_MARK_COUNTED, (fact.game, now.date))
            run(_COUNT_GAME, (fact.game,))
        case facts.Attended():
            run(
                "INSERT INTO attendance (game, player, seat, first_round) VALUES (?1, ?2, ?3, ?4)"
                " ON CONFLICT DO UPDATE SET seat = ?3, first_round = ?4, last_round = NULL"
                " WHERE ?3 NOT NULL",
                (fact.game, fact.player, fact.seat, fact.round),
            )
        case facts.SeatLeft():
            run(
                "UPDATE attendance SET last_round = ? WHERE game = ? AND player = ?",
                (fact.round, fact.game, fact.player),
            )
        case facts.SeatGiven():
            _give_seat(database, fact)
        case facts.PlayerMade():
            player_rows.add(database, fact, now)
        case facts.PlayerSeen():
            run(
                "UPDATE players SET name = ?, script = ?, seen_at = ?, seen_uptime = ?"
                " WHERE id = ?",
                (fact.name, fact.script, *now, fact.player),
            )
        case facts.PlayerPrefers():
            preferences = _json(fact.preferences)
            run("UPDATE players SET preferences = ? WHERE id = ?", (preferences, fact.player))
        case facts.MoveCodeGiven():
            run(
                "UPDATE players SET code_hash = ?, code_at = ? WHERE id = ?",
                (fact.code_hash, now.date, fact.player),
            )
        case facts.DeviceChanged():
            player_rows.change_device(database, fact, now)
        case facts.PlayerParked():
            run("REPLACE INTO parked VALUES (?, ?)", (fact.token_hash, fact.player))
        case facts.PlayerUnparked():
            player_rows.point_token(database, fact.token_hash, fact.player)
        case facts.TokenReplaced():
            player_rows.replace_token(database, fact)
        case facts.MuteSet(player, target, muted=True):
            run("REPLACE INTO mutes VALUES (?, ?)", (player, target))
        case facts.MuteSet(player, target):
            run("DELETE FROM mutes WHERE player = ? AND muted = ?", (player, target))
        case facts.PlayersMerged():
            player_rows.merge(database, fact.keep, fact.other)
        case facts.PlayerForgotten():
            player_rows.forget(database, fact, now)
        case facts.LineSaid():
            chat_and_news.add_line(database, fact, now)
        case facts.NewsKept():
            chat_and_news.add_news(database, fact, now)
        case facts.NewsRead():
            chat_and_news.mark_read(database, fact)
        case facts.RoomEntered():
            chat_and_news.enter_room(database, fact)
        case facts.BanSet():
            run("DELETE FROM bans WHERE who = ?", (fact.who,))
            if fact.label is not None:
                run("INSERT INTO bans VALUES (?, ?)", (fact.who, fact.label))
        case _:
            assert_never(fact)


def _add_round(database: apsw.Connection, fact: facts.RoundDealt, now: Moment) -> None:
    deal = fact.deal
    start = fact.round, fact.game, deal.number, deal.dealer, _json(deal.chips)
    shuffle = deal.secret, _json(deal.contributions), " ".join(deal.deck)
    database.execute(
        "INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, '', ?, ?)",
        (*start, *shuffle, fact.turn, now.uptime),
    )


def _close_game(database: apsw.Connection, fact: facts.GameClosed, now: Moment) -> None:
    result = _json(fact.result) if fact.result else None
    database.execute(
        "UPDATE games SET ended_at = ?, ended_uptime = ?, result = ? WHERE id = ?",
        (*now, result, fact.game),
    )
    database.executemany(
        "UPDATE attendance SET place = ? WHERE game = ? AND player = ?",
        [(place, fact.game, player) for player, place in fact.places.items()],
    )


def _give_seat(database: apsw.Connection, fact: facts.SeatGiven) -> None:
    """Give a seat's game to another player, who keeps any rounds won from another seat."""
    database.execute(
        "UPDATE OR REPLACE attendance SET player = ?3, rounds_won ="
        " (SELECT sum(rounds_won) FROM attendance WHERE game = ?1 AND player IN (?2, ?3))"
        " WHERE game = ?1 AND player = ?2",
        (fact.game, fact.player, fact.to),
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
