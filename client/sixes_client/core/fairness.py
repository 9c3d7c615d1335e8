"""This client's part in the fair deal: contribute to each shuffle, and check each one after."""

from dataclasses import dataclass
from random import Random

from sixes_client.core.scenes import Verdict
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.audit import fair_hands
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.view import View

_REMEMBERED = 4
_SPENT_REMEMBERED = 1000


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
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        # They are keyed by commitment, and kept with the token.
        self.pledges: dict[str, Pledge] = {}
        self.verdict: Verdict | None = None  # It is about the last round that ended.
        self.caught = False  # It stays set, since one rigged deal taints the table.
        self.watching = False  # Every deal since the last known one has been seen.
        self._spent: dict[str, object] = {}  # It has each commitment, with the round that used it.
        self._table = ""
        self._round: tuple[int | None, int] | None = None
        self._deal: events.Deal | None = None
        self._promised: str | None = None
        self._broken = False

    def follow(self, view: View) -> requests.Contribute | None:
        """Call on every snapshot and deal. Returns the contribution to send, if one is due."""
        if self._table and view.code != self._table:
            self.gave_up_seat()
        this_round = view.game_number, view.game.round
        if this_round != self._round:
            self._begin(view)
        elif (_sealed(view.deal), view.commitment) != (_sealed(self._deal), self._promised):
            self._fail()  # The server may not change its mind about this deal, or about the next.
        self._table = view.code
        self._round = this_round
        self.watching = True
        self._deal = view.deal
        self._promised = view.commitment
        return self._contribute(view)

    def acknowledged(self, ack: events.Contributed) -> None:
        pledge = self.pledges.get(ack.commitment)
        if pledge and pledge.contribution == ack.contribution:
            pledge.acknowledged = True

    def check(self, view: View) -> Verdict:
        """Call when a round has ended, and its secret should have been shown."""
        deal = view.deal
        if self._broken or (deal and not _deal_holds(view, deal)):
            self._fail()
            return "failed"
        pledge = self.pledges.get(deal.commitment) if deal else None
        used = deal and pledge and pledge.contribution in deal.contributions
        self.verdict = "verified" if used else "unverified"
        return self.verdict

    def _begin(self, view: View) -> None:
        self._broken = False
        deal = view.deal
        follows = self.watching or self._round == (view.game_number, view.game.round - 1)
        if follows and self._promised and (deal is None or deal.commitment != self._promised):
            self._fail()
        if deal is None:
            return
        pledge = self.pledges.get(deal.commitment)
        ignored = pledge and pledge.acknowledged and pledge.contribution not in deal.contributions
        # A server that may invent a bot's contribution can try deals until it likes one.
        seats = zip(view.sitters, deal.contributions, strict=False)
        invented = self.watching and any(each and each.bot and given for each, given in seats)
        use = view.code, view.game_number, view.game.round
        if ignored or invented or self._spent.setdefault(deal.commitment, use) != use:
            self._fail()
        if len(self._spent) > _SPENT_REMEMBERED:
            del self._spent[next(iter(self._spent))]

    def _contribute(self, view: View) -> requests.Contribute | None:
        if view.commitment is None or view.seat is None:
            return None
        fresh = Pledge(self._chance.randbytes(32).hex())
        pledge = self.pledges.setdefault(view.commitment, fresh)
        for old in list(self.pledges)[:-_REMEMBERED]:
            del self.pledges[old]
        if pledge.acknowledged:
            return None
        return requests.Contribute(view.commitment, pledge.contribution)

    def gave_up_seat(self) -> None:
        """Forget the contribution to the next deal, which the server drops when someone leaves."""
        self.pledges.clear()
        self._table = ""
        self._round = None
        self._promised = None
        self.verdict = None
        self.watching = self.caught = False

    def _fail(self) -> None:
        self._broken = self.caught = True
        self.verdict = "failed"


def _sealed(deal: events.Deal | None) -> object:
    return deal and (deal.commitment, deal.contributions)


def _deal_holds(view: View, deal: events.Deal) -> bool:
    """Return whether every card that was seen, played or left over was where the secret put it."""
    try:
        hands = [set(hand) for hand in fair_hands(view.game, deal)]
    except InvalidGameData:
        return False
    for move in view.game.moves:
        if move.card and move.card not in hands[move.seat]:
            return False
        hands[move.seat].discard(move.card or "")
    if view.seat is not None and hands[view.seat] != set(view.hand):
        return False
    return view.round_over is None or hands == [set(hand) for hand in view.round_over.hands]
