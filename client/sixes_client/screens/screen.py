"""The full screen, without a terminal: keys and clicks go in, and a canvas comes out."""

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages import leaving
from sixes_client.pages.help import how_to_play
from sixes_client.pages.page import Page
from sixes_client.pages.scene import scene
from sixes_client.play import situation
from sixes_client.play.review import Review
from sixes_client.play.session import Session
from sixes_client.screens import face_up, table
from sixes_client.screens.canvas import Box, Canvas
from sixes_client.screens.entry import Entry
from sixes_client.screens.final import draw_standings
from sixes_client.screens.layout import SMALLEST, frame, layout
from sixes_client.screens.page import PageView
from sixes_client.screens.parts import draw_keys, draw_message, draw_story
from sixes_client.screens.pen import pen_for
from sixes_client.screens.table_keys import TableKeys
from sixes_protocol import requests
from sixes_protocol.text import CHAT_CHARACTERS
from sixes_protocol.view import View

_WINNING_CARD_SECONDS = 1.2  # before the hands are turned over


class Screen:
    def __init__(self, client: Client) -> None:
        self.client = client
        self._table = TableKeys(client)
        self._pages: dict[int, tuple[str, PageView]] = {}  # by depth in the stack
        self._chat: Entry | None = None
        self._canvas: Canvas | None = None

    # Input

    def press(self, key: str) -> None:
        client, now = self.client, scene(self.client)
        if not isinstance(now, View) or key not in ("left", "right", "enter", "tab"):
            client.remark = ""
        chatty = isinstance(now, View) or (isinstance(now, Page) and now.chat)
        if key == "c-c":
            self._chat = None
            leaving.interrupt(client, now)
        elif self._chat and chatty:
            self._press_in_chat(self._chat, key)
        elif key == "/" and chatty and not self._alone:
            self._chat = Entry(CHAT_CHARACTERS)
        elif key == "?" and (chatty or (isinstance(now, Page) and now.name in ("home", "lobby"))):
            client.open(how_to_play)
        elif isinstance(now, Page):
            self._view_of(now).press(now, key)
        elif isinstance(now, Review):
            self._press_in_review(now, key)
        elif client.session:
            self._table.press(client.session, now, key)
        client.changed()

    def paste(self, text: str) -> None:
        """Pasted text is only ever text: it plays no card and chooses nothing."""
        now = scene(self.client)
        if entry := self._chat or (self._view_of(now).entry if isinstance(now, Page) else None):
            entry.insert(text)
            self.client.changed()

    def click(self, x: int, y: int) -> None:
        if self._canvas and (act := self._canvas.target_at(x, y)):
            self._canvas = None  # The second half of a double click must not land on the past.
            self.client.remark = ""
            act()
            self.client.changed()

    def scroll(self, key: str) -> None:
        if isinstance(scene(self.client), Page):
            self.press(key)

    def _press_in_chat(self, chat: Entry, key: str) -> None:
        if key in ("enter", "escape"):
            self._chat = None
            if key == "enter" and chat.text.strip() and self.client.session:
                self.client.session.send(requests.Chat(chat.text))
        else:
            chat.press(key)

    def _press_in_review(self, review: Review, key: str) -> None:
        steps = {"left": -1, "right": 1, "enter": 1, " ": 1, "home": -1000, "end": 1000}
        if key in steps:
            review.go(steps[key])
        elif key in ("up", "down"):
            review.turn_to(review.round + (1 if key == "down" else -1))
        elif key == "tab":
            review.next_mistake()
        elif key in ("escape", "q"):
            self.client.back()

    @property
    def _alone(self) -> bool:
        return self.client.visit is not None and self.client.visit.alone

    def _view_of(self, page: Page) -> PageView:
        depth = len(self.client.stack)
        self._pages = {level: kept for level, kept in self._pages.items() if level <= depth}
        if self._pages.get(depth, ("",))[0] != page.name:
            self._pages[depth] = page.name, PageView(page)
        return self._pages[depth][1]

    # Output

    def title(self) -> str:
        session = self.client.session
        return f"{_('Your turn')} - {_('Sixes')}" if session and session.turn.mine else _("Sixes")

    def draw(self, width: int, height: int) -> Canvas:
        client = self.client
        canvas = self._canvas = Canvas(
            width, height, pen_for(client.look, client.theme), client.clock()
        )
        now = scene(client)
        if width < SMALLEST[0] or height < SMALLEST[1]:
            need = _("Sixes needs a window of at least {size}.", size="{}x{}".format(*SMALLEST))
            canvas.paragraph(Box(0, 0, max(2, width), height), need, theirs=True)
        elif isinstance(now, Page):
            self._draw_page(canvas, now)
        else:
            self._pages = {
                level: kept for level, kept in self._pages.items() if level < len(client.stack)
            }
            if isinstance(now, Review):
                self._draw_review(canvas, now)
            elif client.session:
                self._draw_table(canvas, client.session, now)
        return canvas

    def _draw_page(self, canvas: Canvas, page: Page) -> None:
        session, view = self.client.session, self._view_of(page)
        final = page.name == "final"
        whole = frame(canvas, 90 if final else 72, 34 if final else 28)
        margin = 1 if whole.height >= 24 else 0
        body = Box(whole.x, whole.y + margin, whole.width, whole.height - 1 - margin)
        message = (session and situation.holdup(session, countdown=True)) or self.client.remark
        if session and session.link == "down":
            canvas.stale_in(1)
        if session and session.turn.mine and not message:
            message = _("Your turn")
        taken = draw_message(canvas, body, message, "warning")
        body = Box(body.x, body.y, body.width, body.height - max(taken, margin))
        talk = (
            [each for each in reversed(session.story.lines) if each.kind == "chat" or not final]
            if session and page.chat
            else []
        )
        if final and session and session.view:
            end = view.draw_buttons(canvas, body, page) - margin
            notes = (
                [(talk[0].text, "chat")] if talk else [(each.text, "faint") for each in page.after]
            )
            for text, role in notes:
                end -= 1
                canvas.write(body.x, end, text, role, body.width, theirs=True)
            draw_standings(canvas, Box(body.x, body.y, body.width, end - body.y), session.view)
        else:
            end = view.draw(canvas, body, page) + 1
            if talk and end < body.bottom:
                draw_story(canvas, Box(body.x, end, body.width, body.bottom - end), talk)
        if page.chat:
            self._draw_foot(canvas, whole, [] if final else view.keys(page))
        else:
            way_out = _("quit") if page.name == "home" else _("back")
            draw_keys(canvas, whole, [*view.keys(page), ("Esc", way_out)], self.press)

    def _draw_review(self, canvas: Canvas, review: Review) -> None:
        rules = review.step.game.rules
        place = face_up.face_up_layout(layout(canvas, rules), rules.players)
        session = self.client.session
        waited_for = session is not None and session.turn.mine
        face_up.draw_review(canvas, place, review, self.client.remark, waited_for)
        keys = [("↑↓", _("round")), *[("Tab", _("next mistake"))] * bool(review.mistakes)]
        draw_keys(canvas, place.whole, [*keys, ("←→", _("step")), ("Esc", _("back"))], self.press)

    def _draw_table(self, canvas: Canvas, session: Session, view: View) -> None:
        place, keys = layout(canvas, view.rules), self._table.keys(session, view)
        turning_over = session.result_at + _WINNING_CARD_SECONDS - canvas.now
        if session.result and turning_over <= 0:
            face_up.draw_result(
                canvas, face_up.face_up_layout(place, view.rules.players), session, view
            )
            self._draw_foot(canvas, place.whole, keys)
            return
        if session.result:
            canvas.stale_in(turning_over)
        chosen = None if session.result else self._table.chosen(session, view)
        spots = table.draw_table(canvas, place, session, view, chosen, session.turn.play)
        self._draw_foot(canvas, place.whole, keys)
        whole = place.whole
        if place.size != "small":
            text, role = table.message_for(canvas, session, view)
            long = len(canvas.wrap(text, whole.width)) > 1 and not self._chat
            draw_message(
                canvas, Box(whole.x, whole.y, whole.width, whole.height - (not long)), text, role
            )
        if self.client.preferences.motion:
            table.draw_chips_in_flight(canvas, session, view, spots)

    def _draw_foot(self, canvas: Canvas, whole: Box, keys: list[tuple[str, str]]) -> None:
        if self._chat:
            self._chat.draw(canvas, Box(whole.x, whole.bottom - 1, whole.width, 1), _("Say:"))
            return
        always = [*[("/", _("chat"))] * (not self._alone), ("?", _("help"))]
        ordered = [*keys, *always] if whole.width > 60 else [*always, *keys]
        draw_keys(canvas, whole, [*ordered, ("Esc", _("menu"))], self.press)
