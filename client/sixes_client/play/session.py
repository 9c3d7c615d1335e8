"""One visit to one server: messages and the time go in; requests, and things to show, come out."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, TypeVar

from sixes_client.language import _
from sixes_client.play import complaints, words
from sixes_client.play.fairness import Auditor, verdict_in_words
from sixes_client.play.story import Story
from sixes_client.play.turn import Turn
from sixes_protocol import events, requests
from sixes_protocol.events import Event
from sixes_protocol.requests import Request
from sixes_protocol.text import clean, plain_code
from sixes_protocol.view import View

RESULT_SECONDS, LAST_RESULT_SECONDS = 4.0, 8.0
_LIST_SECONDS = 2.0

_Answer = TypeVar("_Answer", bound=Event)


@dataclass
class Wish:
    """What to do on arrival."""

    request: Request | None = None
    start: bool = False  # deal at once
    afresh: bool = False  # give up a seat that is still held

    @classmethod
    def for_code(cls, typed: str | None) -> "Wish":
        code = plain_code(typed or "")[:40]
        if len(code) == requests.MOVE_CODE_LETTERS:
            return cls(requests.Claim(code))
        return cls(requests.Join(code) if code else None)


class Session:
    def __init__(self, clock: Callable[[], float], wish: Wish) -> None:
        self.clock, self.wish = clock, wish
        self.listeners: list[Callable[[Event | None], None]] = []  # told of every change
        self.on_identity: Callable[[events.Welcome | events.You], None] = lambda event: None
        self.story, self.auditor, self.turn = Story(), Auditor(), Turn(self)
        self.link: Literal["new", "up", "down"] = "new"
        self.retry_at = 0.0
        self.name = self.move_code = ""
        self.remark = ""  # the answer to the last thing tried
        self.keyless = False  # an SSH visitor, who needs the move code to come back
        self.outage = ""  # the server's own word on why nothing moves
        self.tables: events.Tables | None = None
        self.listed_after = ""
        self.counts_players = False  # keeps asking who is online, even at a table
        self.view: View | None = None
        self.arriving = True  # until there is a lobby or a table to show
        self.busy = False  # while `await_answers` lasts
        self.result: View | None = None  # a finished round, while it is on show
        self.moved_at = self.result_at = -inf
        self._send: Callable[[Request], None] | None = None
        self._expected: dict[type[Event], Callable[[Any], None]] = {}
        self._joining = ""
        self._leaving = self._unchecked = False
        self._list_at = inf

    @property
    def return_code(self) -> str:
        return self.move_code if self.keyless else ""

    # The link's side

    def linked(self, send: Callable[[Request], None]) -> None:
        self._send = send

    def unlinked(self, retry_at: float) -> None:
        self._send, self.link, self.retry_at = None, "down", retry_at
        self.auditor.watching = self.busy = False
        self.changed()

    def receive(self, event: Event) -> None:
        """Raises InvalidGameData if the server says what cannot be."""
        match event:
            case events.Welcome():
                self.on_identity(event)
                self._welcome(event)
            case events.You():
                self.name, self.move_code = clean(event.name), ""
                if isinstance(self.wish.request, requests.Claim):
                    self.view, self.arriving, self.wish = None, bool(event.table), Wish()
                    self.auditor.gave_up_seat()
                self.on_identity(event)
            case events.Pong():
                was_busy, self.busy = self.busy, False
                if not was_busy:
                    return
            case events.MoveCode():
                self.move_code = clean(event.code)
            case events.Tables():
                same, self.tables = event == self.tables, event
                if same:
                    return
            case events.Error():
                self._refused(event)
            case events.Notice():
                self._notice(event)
            case events.Left():
                self._left(event)
            case events.Said():
                self.story.chat(event)
            case events.Contributed():
                self.auditor.acknowledged(event)
            case events.Table() if not self._leaving:
                self._snapshot(event)
            case _ if self.view:
                self._fold(self.view, event)
        if then := self._expected.pop(type(event), None):
            then(event)
        self.changed(event)

    def changed(self, event: Event | None = None) -> None:
        for listener in list(self.listeners):
            listener(event)

    # The player's side

    def send(self, request: Request) -> None:
        if self._send:
            self._send(request)
        else:
            self.remark = _("Not connected. Try again when the connection is back.")

    def ask(self, request: Request, answer: type[_Answer], then: Callable[[_Answer], None]) -> None:
        self._expected[answer] = then
        self.send(request)

    def await_answers(self) -> None:
        """Answers come in order, so a `pong` shows that every earlier request has had its own."""
        if self.link == "up":
            self.busy = True
            self.send(requests.Ping())

    def pursue(self, wish: Wish) -> None:
        self.wish = wish
        if wish.request:
            self._joining = wish.request.table if isinstance(wish.request, requests.Join) else ""
            self.send(wish.request)

    def list_tables(self, after: str) -> None:
        self.listed_after, self._list_at = after, self.clock() + _LIST_SECONDS
        self.send(requests.List(after))

    def dismiss_result(self) -> None:
        # Not at once: this may be the second half of a doubled Enter.
        if self.clock() - self.result_at > 0.5 and self.has_moved_on():
            self.result = None

    # Time

    def deadline(self) -> float:
        return min(self._list_due(), self._result_ends(), self.turn.deadline())

    def tick(self) -> None:
        now = self.clock()
        if now >= self._result_ends():
            self.result = None
            self.changed()
        if now >= self.turn.deadline():
            self.turn.go_by_itself()
        if now >= self._list_due():
            self.list_tables(self.listed_after)

    def has_moved_on(self) -> bool:
        view = self.view
        return view is None or view.round_over is None or view.phase == "over"

    def _list_due(self) -> float:
        wanted = self.link == "up" and (self.view is None or self.counts_players)
        return self._list_at if wanted else inf

    def _result_ends(self) -> float:
        if not self.result or not self.has_moved_on() or self.result.lesson:
            return inf
        last = self.view is not None and self.view.phase == "over"
        return self.result_at + (LAST_RESULT_SECONDS if last else RESULT_SECONDS)

    # Messages

    def _welcome(self, welcome: events.Welcome) -> None:
        first, self.link = self.link == "new", "up"
        self.name, self.outage, self.remark = clean(welcome.name), "", ""
        self._list_at = self.clock()
        self.turn.sent = None
        if not welcome.table:
            self.auditor.gave_up_seat()
        if first or self.arriving:
            request = self.wish.request
            if welcome.table and self.wish.afresh:
                self._leaving = True
                self.send(requests.Leave())
            elif welcome.table and not isinstance(request, requests.Join | requests.Claim):
                return
            self.pursue(self.wish)
            self.arriving = bool(request or welcome.table)
            return
        self.story.add("news", _("Connected again"))
        view = self.view
        if view and welcome.table:
            if view.away and self.turn.stand_in_wanted:
                self.send(requests.Away(True))
        elif view and view.seat is None:  # The server keeps no place for a spectator.
            self.view, self.arriving = None, True
            seat = next((s.seat for s in view.status.spectators if s.name == welcome.name), None)
            again = requests.Watch(view.code) if seat is None else requests.Join(view.code, seat)
            self.pursue(Wish(again))
        elif view:
            self._left(events.Left("closed"))

    def _refused(self, error: events.Error) -> None:
        self.busy = False
        if error.code == "stale_commitment":  # The deal came first, and will show as unverified.
            return
        self.remark = complaints.complaint(error)
        joining, self._joining = self._joining, ""
        if joining and error.code == "table_full":
            self.remark = _("Every seat is taken, so you are watching.")
            self.send(requests.Watch(joining))
        else:
            self.arriving = False

    def _notice(self, notice: events.Notice) -> None:
        text = complaints.notice(notice)
        self.story.add("news", text)
        if notice.code in ("stopping", "cannot_save"):
            self.outage = text
        else:
            self.outage, self.remark = "", "" if self.view else text

    def _left(self, left: events.Left) -> None:
        self.view = self.result = None
        self.remark, self._leaving = complaints.parting(left), False
        self.auditor.gave_up_seat()
        self.story.lines.clear()
        self._list_at = self.clock()

    def _snapshot(self, table: events.Table) -> None:
        before, view = self.view, View.of(table)
        self.view, self.arriving, self._joining = view, False, ""
        self.story.catch_up(before, view, table.chat)
        self._follow_deal(view)
        same = before and (before.code, before.game_number) == (view.code, view.game_number)
        if not same:
            self.result = None
        if (
            view.round_over
            and view.phase == "playing"
            and not (same and before and before.round_over)
        ):
            self._show_result(view)
            self._check_deal(view)
        self.wish.start &= view.phase == "waiting"
        if self.wish.start:
            self.send(requests.Start())

    def _fold(self, view: View, event: Event) -> None:
        if isinstance(event, events.Dealt | events.GameOver) and self._unchecked:
            self._check_deal(view)  # The secret was due by now.
        status = view.status
        view.apply(event)
        match event:
            case events.Dealt():
                self.story.deal(view)
                self._follow_deal(view)
            case events.Turn():
                self.turn.opened(view, event)
            case events.Played() | events.Passed():
                self.moved_at = self.clock()
                self.story.move(view, view.game.moves[-1])
                if event.seat == view.seat:
                    self.remark = ""
            case events.RoundOver():
                self._show_result(view)
            case events.Revealed():
                self._check_deal(view)
            case events.GameOver():
                if view.round_over is None:
                    self._show_result(view)
            case events.Status():
                self.story.status(status, view)

    def _follow_deal(self, view: View) -> None:
        if contribution := self.auditor.follow(view):
            self.send(contribution)

    def _show_result(self, view: View) -> None:
        self.result, self.result_at, self.remark = deepcopy(view), self.clock(), ""
        self._unchecked = view.round_over is not None
        self.story.add("result", words.round_won(view))
        for seat, hand in enumerate(view.round_over.hands if view.round_over else ()):
            self.story.add("result", words.left_holding(view, seat, hand))
        if self._unchecked:
            self.auditor.verdict = None

    def _check_deal(self, view: View) -> None:
        self._unchecked = False
        if not view.lesson:
            self.story.add("result", verdict_in_words(self.auditor.check(view)))
