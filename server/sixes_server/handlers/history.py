"""Games that have been played: lists, standings, saved games and reviews."""

from collections.abc import Generator

from msgspec.structs import replace

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import SavedGame, SavedRound
from sixes_protocol.text import shared_names
from sixes_server.bots import advice
from sixes_server.connections.connection import LongAnswer
from sixes_server.engine.replaying import saved_round
from sixes_server.handlers import judging
from sixes_server.handlers.sender import Sender
from sixes_server.players import Player
from sixes_server.store import results, standings
from sixes_server.store.journal import Journal, StoredRound
from sixes_server.store.records import Attendance, FinishedGame, Records
from sixes_server.store.storage_errors import reading

_ROUNDS_A_PAGE = 20
# One refusal for every cause, so that it gives nothing away.
_NO_GAME = "There is no such finished game or round, or it is not yours to see."


class History:
    def __init__(self, journal: Journal, records: Records) -> None:
        self._journal = journal
        self._records = records

    def games(self, sender: Sender, request: requests.Games, now: float) -> events.Games:
        games = self._records.games_of(sender.player.id, request.before)
        if request.before is not None:
            return games
        tournaments = results.of_player(self._journal.database, sender.player.id)
        return replace(games, tournaments=tournaments)

    def results(self, sender: Sender, request: requests.Results, now: float) -> events.Results:
        asker = sender.player.id
        number = request.number or request.id
        found = results.read(self._journal.database, number)
        if found is None or not results.is_of(self._journal.database, number, asker):
            raise Refusal(Code.NO_SUCH_GAME, "You were in no tournament of that number.")
        shared = shared_names(row.name for row in found.standings)
        rows = [
            replace(row, you=row.player == asker, player=row.player if row.name in shared else 0)
            for row in found.standings
        ]
        return replace(found, standings=rows)

    def standings(
        self, sender: Sender, request: requests.Standings, now: float
    ) -> events.Standings | LongAnswer:
        database = self._journal.database
        asker = sender.player.id
        if request.since is None:
            return standings.of_all_time(database, asker)
        return LongAnswer(standings.since(database, asker, request.since))

    def fetch(self, sender: Sender, request: requests.Fetch, now: float) -> events.Fetched:
        game = self._finished(sender.player, request.game)
        rounds = self._journal.rounds(request.game, request.after, _ROUNDS_A_PAGE)
        saved = SavedGame(
            table=game.code,
            ended=game.ended_at,
            rules=game.rules,
            names=game.result.names,
            winners=game.result.winners,
            chips=game.result.chips,
            rounds=[_replayed(game.rules, each) for each in rounds],
        )
        return events.Fetched(request.game, saved, request.after + len(rounds) < game.rounds)

    def review(
        self, sender: Sender, request: requests.Review, now: float
    ) -> events.Review | LongAnswer:
        asked = self._review(sender, request)
        attendance = self._records.attendance(request.game, sender.player.id)
        if request.costliest and attendance and attendance.seat is not None:
            return LongAnswer(self._costliest(asked, attendance))
        return asked

    def _costliest(
        self, asked: events.Review, attendance: Attendance
    ) -> Generator[None, None, events.Review]:
        rounds = judging.last_rounds(asked.rounds, events.ROUNDS_SEARCHED)
        game = asked.game
        rules = asked.rules
        mistakes = yield from judging.mistakes_in(self._journal, game, rules, attendance, rounds)
        if mistakes:
            worst, _choice = max(mistakes, key=lambda each: each[1].loss)
            asked = self._of_round(game, rules, asked.names, asked.rounds, worst, attendance)
        return replace(asked, mistakes_in=sorted({round for round, _choice in mistakes}))

    def _review(self, sender: Sender, request: requests.Review) -> events.Review:
        table = sender.at
        player = sender.player
        if table and table.match and table.match.id == request.game and table.phase == "playing":
            # Those at a table have seen its finished rounds face up already.
            rules = table.setup.rules
            rounds = len(table.match.history)
            names = table.seating.names()
        else:
            game = self._finished(player, request.game)
            rules = game.rules
            rounds = game.rounds
            names = game.result.names
        if not 1 <= request.round <= rounds or (table and table.setup.lesson):
            raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)
        attendance = self._records.attendance(request.game, player.id)
        return self._of_round(request.game, rules, names, rounds, request.round, attendance)

    def _of_round(
        self,
        game: int,
        rules: Rules,
        names: list[str],
        rounds: int,
        round: int,
        attendance: Attendance | None,
    ) -> events.Review:
        (stored,) = self._journal.rounds(game, round - 1, 1)
        seat = attendance.seat_in(round) if attendance else None
        judged = judging.own_choices(rules, stored, seat)
        return events.Review(
            game=game,
            rules=rules,
            names=names,
            rounds=rounds,
            round=_replayed(rules, stored),
            seat=seat,
            judgements=[events.Judgement(each.move, each.worths) for each in judged],
            noise=advice.mistake_threshold(rules),
            bot_moves=[events.BotMove(*each) for each in stored.made_for.items()],
        )

    def _finished(self, player: Player, number: int) -> FinishedGame:
        game = self._records.finished_game(number)
        if game is None or (game.private and not self._records.attendance(number, player.id)):
            raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)
        return game


@reading()
def _replayed(rules: Rules, stored: StoredRound) -> SavedRound:
    return saved_round(rules, stored.dealt.deal, stored.moves)
