"""Games that have been played: lists, standings, saved games and reviews."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import SavedGame, SavedRound
from sixes_server.bots import advice
from sixes_server.bots.levels import can_judge
from sixes_server.connections.connection import LongAnswer
from sixes_server.engine.replay import saved_round
from sixes_server.handlers.sender import Sender
from sixes_server.players import Player
from sixes_server.store import standings
from sixes_server.store.errors import reading
from sixes_server.store.journal import Journal, StoredRound
from sixes_server.store.records import FinishedGame, Records

_ROUNDS_A_PAGE = 20
# One refusal for every cause, so that it gives nothing away.
_NO_GAME = "There is no such finished game or round, or it is not yours to see."


class History:
    def __init__(self, journal: Journal, records: Records) -> None:
        self._journal, self._records = journal, records

    def games(self, sender: Sender, request: requests.Games, now: float) -> events.Games:
        return self._records.games_of(sender.player.id, request.before)

    def standings(
        self, sender: Sender, request: requests.Standings, now: float
    ) -> events.Standings | LongAnswer:
        database, asker = self._journal.database, sender.player.id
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

    def review(self, sender: Sender, request: requests.Review, now: float) -> events.Review:
        table, player = sender.at, sender.player
        if table and table.match and table.match.id == request.game and table.phase == "playing":
            # Those at a table have seen its finished rounds face up already.
            rules, rounds, names = (
                table.setup.rules,
                len(table.match.history),
                table.seating.names(),
            )
        else:
            game = self._finished(player, request.game)
            rules, rounds, names = game.rules, game.rounds, game.result.names
        if not 1 <= request.round <= rounds or (table and table.setup.lesson):
            raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)
        (stored,) = self._journal.rounds(request.game, request.round - 1, 1)
        saved = _replayed(rules, stored)
        attendance = self._records.attendance(request.game, player.id)
        seat = attendance.seat_in(request.round) if attendance else None
        judged = [] if seat is None else advice.judge(rules, saved, seat, stored.by_people)
        noise = advice.NOISE if can_judge(rules) else None
        bot_moves = [events.BotMove(*each) for each in stored.made_for.items()]
        return events.Review(
            request.game, rules, names, rounds, saved, seat, judged, noise, bot_moves
        )

    def _finished(self, player: Player, number: int) -> FinishedGame:
        game = self._records.finished_game(number)
        if game is None or (game.private and not self._records.attendance(number, player.id)):
            raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)
        return game


@reading()
def _replayed(rules: Rules, stored: StoredRound) -> SavedRound:
    return saved_round(rules, stored.dealt.deal, stored.moves)
