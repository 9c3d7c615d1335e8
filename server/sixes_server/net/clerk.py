"""Requests that the lobby cannot answer, because they read what is stored."""

from typing import TYPE_CHECKING

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.saved_game import SavedGame
from sixes_protocol.text import clean, plain_code
from sixes_server.bots import advice
from sixes_server.bots.levels import can_judge
from sixes_server.engine.replay import saved_round
from sixes_server.lobby.allowance import guesser_at
from sixes_server.lobby.players import Player, player_id
from sixes_server.settings import DAY
from sixes_server.store import facts
from sixes_server.store.records import Records, StoredGame

if TYPE_CHECKING:
    from sixes_server.net.connection import Connection
    from sixes_server.net.switchboard import Switchboard

_ROUNDS_A_PAGE = 20
_LOOK_UPS = (requests.Review, requests.Games, requests.Fetch, requests.Standings, requests.Claim)
_NO_GAME = "There is no such finished game or round, or it is not yours to see."


class Clerk:
    def __init__(self, board: "Switchboard") -> None:
        self._board, self._lobby = board, board.lobby
        self.records = Records(board.journal)

    def answer(
        self, connection: "Connection", player: Player, request: requests.Request, now: float
    ) -> bool:
        """False if the request is not the clerk's. Raises Refusal before changing anything."""
        if isinstance(request, _LOOK_UPS) and not self._board.save(now):  # Reads see every fact.
            self._board.refuse_if_stalled()
        journal, records = self._lobby.outbox.facts, self.records
        answer: events.Event
        match request:
            case requests.Standings():
                answer = events.Standings(
                    *(records.standings(player.id, each) for each in (True, False))
                )
            case requests.Games():
                answer = records.games_of(player.id, request.before)
            case requests.Fetch():
                answer = self._fetch(player, request)
            case requests.Review():
                answer = self._review(player, request)
            case requests.Rename():
                self._lobby.players.rename(player, clean(request.name))
                journal.append(facts.PlayerSeen(player.id, player.name))
                answer = events.You(player.name)
            case requests.Prefer():
                journal.append(facts.PlayerPrefers(player.id, request.preferences))
                return True
            case requests.MoveCode():
                code = self._lobby.house.code(requests.MOVE_CODE_LETTERS)
                journal.append(facts.MoveCodeGiven(player.id, player_id(code)))
                answer = events.MoveCode(f"{code[:4]}-{code[4:]}")
            case requests.Claim():
                self._claim(connection, player, request.code, now)
                return True
            case requests.Forget():
                journal.append(facts.PlayerForgotten(player.id))
                self._lobby.outbox.goodbyes.append(connection)
                answer = events.Forgotten()
            case _:
                return False
        self._lobby.outbox.tell(connection, answer)
        return True

    def _finished(self, player: Player, number: int) -> StoredGame:
        """One refusal for every cause, so that it gives nothing away."""
        game = self.records.game(number)
        if (
            game
            and game.result
            and (not game.private or self.records.attendance(number, player.id))
        ):
            return game
        raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)

    def _fetch(self, player: Player, request: requests.Fetch) -> events.Fetched:
        game = self._finished(player, request.game)
        assert game.result is not None
        rounds = self._board.journal.rounds(request.game, request.after, _ROUNDS_A_PAGE)
        saved = SavedGame(
            table=game.code,
            ended=game.ended_at,
            rules=game.rules,
            names=game.result.names,
            winners=game.result.winners,
            chips=game.result.chips,
            rounds=[saved_round(game.rules, each.dealt.deal, each.moves) for each in rounds],
        )
        return events.Fetched(request.game, saved, request.after + len(rounds) < game.rounds)

    def _review(self, player: Player, request: requests.Review) -> events.Review:
        table = player.table
        if table and table.match and table.match.id == request.game and table.phase == "playing":
            # Those at a table have seen its finished rounds face up already.
            rules, rounds = table.setup.rules, len(table.match.history)
            names = [table.seating[seat].name for seat in range(rules.players)]
        else:
            game = self._finished(player, request.game)
            assert game.result is not None
            rules, rounds, names = game.rules, game.rounds, game.result.names
        if not 1 <= request.round <= rounds or (table and table.setup.lesson):
            raise Refusal(Code.NO_SUCH_GAME, _NO_GAME)
        (stored,) = self._board.journal.rounds(request.game, request.round - 1, 1)
        saved = saved_round(rules, stored.dealt.deal, stored.moves)
        attendance = self.records.attendance(request.game, player.id)
        seat = attendance.seat_in(request.round) if attendance else None
        judged = [] if seat is None else advice.judge(rules, saved, seat, stored.by_people)
        noise = advice.NOISE if can_judge(rules) else None
        return events.Review(request.game, rules, names, rounds, saved, seat, judged, noise)

    def _claim(self, connection: "Connection", claimant: Player, code: str, now: float) -> None:
        """The claimant's token becomes the only one of the player whose code this is."""
        lobby, guesser = self._lobby, guesser_at(claimant.address)
        lobby.code_guesses.allow(guesser, now)
        lifetime = self._board.settings.keep_paused_days * DAY
        holder = self.records.holder_of(player_id(plain_code(code)), lifetime)
        if holder is None:
            lobby.code_guesses.count_wrong(guesser, now)
            raise Refusal(Code.NO_SUCH_PLAYER, "That code is wrong, used or too old.")
        id, name = holder
        self._board.gate.check_bans(id)
        preferences = self.records.preferences(id)
        lobby.unseat(claimant, now)
        lobby.depart(claimant, now)
        player = lobby.players.by_id.get(id) or lobby.players.add(id, name)
        lobby.players.rekey(player, claimant.id)
        lobby.outbox.facts.append(facts.PlayerMoved(id, claimant.id))
        connection.player = player
        you = events.You(player.name, player.table.code if player.table else None, preferences)
        lobby.connect(connection, connection.address, player, you, now)
