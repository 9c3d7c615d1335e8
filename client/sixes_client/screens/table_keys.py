"""What the keys do at the table."""

from math import inf

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages import records
from sixes_client.pages.menu import table_menu
from sixes_client.play.session import Session
from sixes_protocol.cards import Card
from sixes_protocol.view import View

_ENTER_AFTER_TYPING = 1.5  # seconds in which Enter only finishes off a typed card


class TableKeys:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.typed = ""
        self._chosen: Card | None = None
        self._hinted: Card | None = None
        self._typed_at = -inf

    def chosen(self, session: Session, view: View) -> Card | None:
        """Always a playable card, if there is one and it is time to play it."""
        if session.turn.hinted != self._hinted:
            self._chosen = self._hinted = session.turn.hinted
        if not session.turn.mine or not view.playable:
            return None
        return self._chosen if self._chosen in view.playable else view.playable[0]

    def keys(self, session: Session, view: View) -> list[tuple[str, str]]:
        if session.result:
            reviewable = view.round_over and not view.lesson
            return [("v", _("review"))] * bool(reviewable) + [
                ("Enter", _("go on"))
            ] * session.has_moved_on()
        if not session.turn.mine:
            return []
        if not view.playable:
            return [("Enter", _("pass"))]
        choosing = [("←→", _("choose"))] * (len(view.playable) > 1)
        return [*choosing, *[("Tab", _("hint"))] * view.hints, ("Enter", _("play"))]

    def press(self, session: Session, view: View, key: str) -> None:
        typed, self.typed = self.typed, ""
        just_typed, self._typed_at = session.clock() - self._typed_at < _ENTER_AFTER_TYPING, -inf
        if key == "escape":
            if not typed:
                self._client.open(table_menu)
        elif session.view and session.view.away:
            session.turn.set_stand_in(False)
        elif session.result:
            if key in ("enter", " "):
                session.dismiss_result()
            elif (
                key == "v" and view.game_number is not None and view.round_over and not view.lesson
            ):
                records.review(self._client, view.game_number, view.game.round)
        elif key in ("left", "right", "up", "down"):
            if chosen := self.chosen(session, view):
                step = 1 if key in ("right", "down") else -1
                self._chosen = view.playable[
                    (view.playable.index(chosen) + step) % len(view.playable)
                ]
        elif key == "tab":
            session.turn.ask_for_hint()
        elif key == "enter":
            if not typed and not just_typed:
                session.turn.play(self.chosen(session, view))
        elif len(key) == 1:
            self._type(session, typed + key.lower())

    def _type(self, session: Session, typed: str) -> None:
        look = self._client.look
        ways = look.typed_cards()
        if typed in ways:
            self._typed_at = session.clock()
            session.turn.play(ways[typed])
        elif any(way.startswith(typed) for way in ways):
            self.typed = typed
            suits = ", ".join(f"{look.letter(suit)} {look.symbol(suit)}" for suit in "DHSC")
            session.remark = _("{typed}… now the suit: {suits}", typed=typed.upper(), suits=suits)
        else:
            session.remark = _("To chat, press / first. For the keys, press ?")
