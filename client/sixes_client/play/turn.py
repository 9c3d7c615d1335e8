"""The open turn, and what the player can do about it."""

from math import ceil, inf
from typing import TYPE_CHECKING

from sixes_client.language import _
from sixes_client.play import coach, words
from sixes_protocol import events, requests
from sixes_protocol.cards import Card
from sixes_protocol.view import View

if TYPE_CHECKING:
    from sixes_client.play.session import Session

FORCED_SECONDS = 1.8  # long enough to read why
_A_WAIT = 8.0


class Turn:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self.autoplay = False
        self.stand_in_wanted = False
        self.sent: int | None = None  # so that a doubled Enter plays one card
        self.hinted: Card | None = None
        self.teaching = ""
        self.bells = 0  # counts the turns that came after a wait
        self._number: int | None = None
        self._opened_at = self._acted_at = session.clock()
        self._ends_at = inf

    def opened(self, view: View, turn: events.Turn) -> None:
        now = self._session.clock()
        self._ends_at = inf if turn.seconds is None else now + turn.seconds
        if turn.turn == self._number:
            return
        self._number, self._opened_at, self.hinted, self.sent = turn.turn, now, None, None
        if view.my_turn:
            if now - self._acted_at >= _A_WAIT and not view.away:
                self.bells += 1
            if view.lesson:
                self.teaching = coach.lesson(view)
            if not view.playable or len(view.game.moves) >= view.rules.players:
                self._session.remark = ""

    @property
    def mine(self) -> bool:
        """Whether a move can be made right now."""
        session, view = self._session, self._session.view
        if not view or not view.turn or not view.my_turn or view.turn.turn == self.sent:
            return False
        return session.link == "up" and not view.status.paused and not session.outage

    def seconds_left(self) -> int | None:
        session, view = self._session, self._session.view
        running = view and view.turn and not view.status.paused and not session.outage
        if not running or self._ends_at == inf or session.link != "up":
            return None
        return max(0, ceil(self._ends_at - session.clock()))

    def next_second(self) -> float:
        """How long until the countdown next changes."""
        return (self._ends_at - self._session.clock()) % 1 + 0.01

    def play(self, card: Card | None) -> None:
        """Play a card or, with none, pay for a forced pass. If it cannot be, remark why."""
        session, view = self._session, self._session.view
        if view is None:
            return
        if card and (reason := words.why_not(view, card)):
            session.remark = reason
        elif self.mine and view.turn and (card or not view.playable):
            self.sent, self._acted_at, session.remark = view.turn.turn, session.clock(), ""
            session.send(requests.Play(self.sent, card) if card else requests.Pass(self.sent))

    def ask_for_hint(self) -> None:
        session, view = self._session, self._session.view
        if view and not view.hints:
            session.remark = _("This table plays without hints.")
        elif not view or not self.mine:
            session.remark = _("It is not your turn yet.")
        elif view.playable:
            session.ask(requests.Hint(), events.Hint, self._hint)

    def _hint(self, hint: events.Hint) -> None:
        view = self._session.view
        if view and hint.turn == self._number and hint.card in view.playable:
            self.hinted, self._session.remark = hint.card, coach.hint_in_words(view, hint)

    def set_stand_in(self, on: bool) -> None:
        self.stand_in_wanted = on
        self._session.send(requests.Away(on))

    def deadline(self) -> float:
        """When a move that is no choice goes by itself."""
        session, view = self._session, self._session.view
        if not view or not self.mine or view.away or view.lesson:
            return inf
        if len(view.playable) > self.autoplay:
            return inf
        # With quick bots the wait is short too, and it always beats the turn clock.
        wait = min(FORCED_SECONDS, 0.3 + 2 * view.pace, (view.turn_seconds or inf) / 2)
        return max(self._opened_at, session.result_at) + wait

    def go_by_itself(self) -> None:
        view = self._session.view
        acted_at = self._acted_at
        self.play(view.playable[0] if view and view.playable else None)
        self._acted_at = acted_at
