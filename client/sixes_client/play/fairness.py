"""This client's part in the fair deal: contribute to each shuffle, and check each one after."""

import secrets
from collections import deque
from dataclasses import dataclass
from typing import Literal

from sixes_client.language import _
from sixes_protocol import events, requests
from sixes_protocol.audit import fair_hands
from sixes_protocol.errors import Nonsense
from sixes_protocol.view import View

Verdict = Literal["verified", "unverified", "failed"]
_REMEMBERED = 4


@dataclass
class Pledge:
    contribution: str
    acknowledged: bool = False


def verdict_in_words(verdict: Verdict) -> str:
    return {
        "verified": _("Deal verified"),
        "unverified": _("Deal unverified"),
        "failed": _("THE DEAL FAILED ITS CHECK"),
    }[verdict]


class Auditor:
    def __init__(self) -> None:
        self.pledges: dict[str, Pledge] = {}  # by commitment; kept with the token
        self.verdict: Verdict | None = None  # on the last round that ended
        self.caught = False  # stays set: one rigged deal taints the table
        self._spent: deque[str] = deque(maxlen=1000)
        self._table = ""
        self._round: tuple[int | None, int] = (None, 0)
        self._deal: events.Deal | None = None
        self._promised: str | None = None
        self._broken = False

    def follow(self, view: View) -> requests.Contribute | None:
        """Call on every snapshot and deal. Returns the contribution to send, if one is due."""
        if view.code != self._table:
            self._table, self._promised, self._deal = view.code, None, None
            self._round, self.verdict, self.caught = (None, -1), None, False
        this_round = view.game_number, view.game.round
        if this_round == self._round:
            # The server may not change its mind about this deal, or about the next.
            same = _sealed(view.deal) == _sealed(self._deal) and view.commitment == self._promised
            if not same:
                self._fail()
        else:
            self._begin(
                view,
                follows=this_round == (self._round[0], self._round[1] + 1) or self._round[1] == 0,
            )
        self._round, self._deal, self._promised = this_round, view.deal, view.commitment
        return self._contribute(view)

    def acknowledged(self, ack: events.Contributed) -> None:
        pledge = self.pledges.get(ack.commitment)
        if pledge and pledge.contribution == ack.contribution:
            pledge.acknowledged = True

    def check(self, view: View) -> Verdict:
        """Call when a round has ended, and its secret should have been shown."""
        deal = view.deal
        if deal is None:
            self.verdict = "failed" if self._broken else "unverified"
        elif self._broken or not _deal_holds(view, deal):
            self._fail()
        else:
            pledge = self.pledges.get(deal.commitment)
            used = pledge is not None and pledge.contribution in deal.contributions
            self.verdict = "verified" if used else "unverified"
        assert self.verdict is not None
        return self.verdict

    def _begin(self, view: View, follows: bool) -> None:
        self._broken, deal = False, view.deal
        directly = follows and view.game.round - self._round[1] == 1
        if directly and self._promised and (deal is None or deal.commitment != self._promised):
            self._fail()
        if deal is None:
            return
        pledge = self.pledges.get(deal.commitment)
        ignored = pledge and pledge.acknowledged and pledge.contribution not in deal.contributions
        # A server that may invent a bot's contribution can try deals until it likes one.
        seats = zip(view.sitters, deal.contributions, strict=False)
        invented = not view.game.moves and directly and any(s and s.bot and c for s, c in seats)
        if (ignored and view.seat is not None) or invented or deal.commitment in self._spent:
            self._fail()
        self._spent.append(deal.commitment)

    def _contribute(self, view: View) -> requests.Contribute | None:
        if view.commitment is None or view.seat is None:
            return None
        pledge = self.pledges.setdefault(view.commitment, Pledge(secrets.token_hex(32)))
        for old in list(self.pledges)[:-_REMEMBERED]:
            del self.pledges[old]
        if pledge.acknowledged:
            return None
        return requests.Contribute(view.commitment, pledge.contribution)

    def gave_up_seat(self) -> None:
        """The server drops the contribution of someone who leaves."""
        self.pledges.clear()
        self._table = ""

    def _fail(self) -> None:
        self._broken = self.caught = True
        self.verdict = "failed"


def _sealed(deal: events.Deal | None) -> object:
    return deal and (deal.commitment, deal.contributions)


def _deal_holds(view: View, deal: events.Deal) -> bool:
    """Every card seen, played or left over, was where the secret put it."""
    try:
        hands = [set(hand) for hand in fair_hands(view.game, deal)]
    except Nonsense:
        return False
    for move in view.game.moves:
        if move.card and move.card not in hands[move.seat]:
            return False
        hands[move.seat].discard(move.card or "")
    if view.seat is not None and hands[view.seat] != set(view.hand):
        return False
    return view.round_over is None or hands == [set(hand) for hand in view.round_over.hands]
