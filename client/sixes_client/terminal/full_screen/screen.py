"""The full screen, without a terminal: keys and clicks go in, and a canvas comes out."""

from math import inf

from msgspec.structs import replace
from prompt_toolkit.buffer import Buffer

from sixes_client.core import intents
from sixes_client.core.scenes import HELP, MENU, Page, Puzzle, Review, Scene, Style, Table
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.full_screen import draw_face_up, draw_parts, palette, table_keys
from sixes_client.terminal.full_screen.canvas import SMALLEST, Box, Canvas, styler_for
from sixes_client.terminal.full_screen.draw_page import draw_page
from sixes_client.terminal.full_screen.draw_table import draw_puzzle, draw_table
from sixes_client.terminal.full_screen.layout import fits
from sixes_client.terminal.full_screen.page_widget import PageWidget
from sixes_client.terminal.keyboard import TextBox
from sixes_client.text.language import _
from sixes_protocol.text import CHAT_CHARACTERS

_STILL_TYPING = 1.0  # It is in seconds.
_WINNING_CARD_SECONDS = 1.2  # The hands are turned over after this.


class Screen:
    def __init__(self, runtime: Runtime, can: Capabilities) -> None:
        self._runtime = runtime
        self._can = can
        self._table_keys = table_keys.TableKeys()
        self._puzzle_keys = table_keys.TableKeys()
        # They belong to the open page, and those that led to it.
        self._widgets: dict[str, PageWidget] = {}
        # The draft is kept with the room that would hear it.
        self._chat: tuple[str, TextBox] | None = None
        self._canvas: Canvas | None = None
        self.is_too_small = False  # The window shows only that it is, so no key may act.
        self._was_typing = False  # A text box took the last key, and that key did not close it.
        self._typed_at = -inf
        self._after_box = False  # The rest of this burst of keys followed a text box's Enter.

    # Input

    def press(self, key: str) -> None:
        """Act on a key that does not edit a text box."""
        scene = self._scene()
        if self.is_too_small:
            if key == "c-c":
                self._runtime.dispatch(intents.Interrupt())
        elif box := self.text_box():
            self._press_in_box(scene, box, key)
        elif not self._meant_for_a_box(key):
            self._press(scene, key)

    def keys_have_paused(self) -> None:
        """Note that all the keys that arrived together have been handed over."""
        self._after_box = False

    def scroll(self, direction: str) -> None:
        scene = self._scene()
        if scene.page and not (self._chat or self.is_too_small):
            self._press(scene, direction)

    def click(self, x: int, y: int) -> None:
        scene = self._scene()
        if not (self._canvas and (target := self._canvas.target_at(x, y))):
            return
        self._canvas = None  # The second half of a double click must not land on the past.
        self._was_typing = False
        if isinstance(target, str):
            self.press(target)
            self.keys_have_paused()
            return
        if scene.page:
            self._widget(scene.page).point_at(scene.page, target)
        self._runtime.dispatch(target)

    def text_box(self) -> TextBox | None:
        """Return the one that is open and in sight, if any."""
        scene = self._scene()
        if self.is_too_small:
            return None
        if self._chat:
            return self._chat[1]
        return self._widget(scene.page).entry if scene.page else None

    def _scene(self) -> Scene:
        """Return the scene, and drop a chat draft whose table, or lobby, is no longer in sight."""
        scene = self._runtime.scene()
        if self._chat and _audience(scene) != self._chat[0]:
            self._chat = None
        return scene

    def _edited(self, box: Buffer) -> None:
        self._was_typing, self._typed_at = True, self._runtime.clock()
        self._after_box = False
        if not self._chat and self._runtime.scene().status_message:
            self._runtime.dispatch(intents.DismissStatusMessage())

    def _press_in_box(self, scene: Scene, box: TextBox, key: str) -> None:
        if key == "tab" and scene.hides_turn:
            self._was_typing = False
            self._runtime.dispatch(intents.ToHand())
        if key in ("up", "down") and self._chat:
            box.offer(scene.replies, 1 if key == "down" else -1)
        if key not in ("enter", "escape", "c-c"):
            return
        self._was_typing = False
        self._after_box = key == "enter" and bool(box.text)
        if self._chat:
            self._chat = None
            if key == "enter":
                self._runtime.dispatch(intents.Say(box.text))
        else:
            self._press(scene, "escape" if key == "c-c" and box.text else key)

    def _meant_for_a_box(self, key: str) -> bool:
        """Return whether a key has run on past a text box.

        That happens when the box vanishes under the typing, or lines are pasted raw.
        """
        now = self._runtime.clock()
        if self._was_typing and now - self._typed_at < _STILL_TYPING:
            ends_typing = key in ("enter", "escape", "up", "down")
            self._typed_at = -inf if ends_typing else now
            return key not in ("up", "down")
        return self._after_box and (key == "enter" or (len(key) == 1 and key != "/"))

    def _press(self, scene: Scene, key: str) -> None:
        # A hint stays while its card is being chosen.
        if scene.status_message and (scene.front or key not in ("left", "right", "enter", "tab")):
            self._runtime.dispatch(intents.DismissStatusMessage())
        if key == "/" and (audience := _audience(scene)):
            self._table_keys.forget_typing()
            self._chat = audience, TextBox(CHAT_CHARACTERS, on_edit=self._edited)
        elif intent := self._meaning(scene, key):
            self._runtime.dispatch(intent)

    def _meaning(self, scene: Scene, key: str) -> intents.Intent | None:
        page = scene.page
        notation = self._can.notation(scene.style)
        now = self._runtime.clock()
        if key == "c-c":
            return intents.Interrupt()
        if key == "tab" and scene.hides_turn:
            return intents.ToHand()
        if key == "x" and scene.notification:
            return intents.Dismiss(scene.notification.number)
        if key == "?" and (not scene.front or (page and page.kind in ("title", "hub", "room"))):
            return HELP
        if page:
            return self._widget(page).press(page, key)
        if isinstance(scene.front, Review):
            return table_keys.REVIEW_KEYS.get(key)
        if isinstance(scene.front, Puzzle):
            return self._puzzle_keys.in_puzzle(scene.front, key, notation, now)
        return self._table_keys.press(scene.table, key, notation, now) if scene.table else None

    def _widget(self, page: Page) -> PageWidget:
        if page.id not in self._widgets:
            if page.kind != "plain":  # It is a place, and no page led to it.
                self._widgets.clear()
            self._widgets[page.id] = PageWidget(page, self._edited)
        while next(reversed(self._widgets)) != page.id:
            self._widgets.popitem()
        return self._widgets[page.id]

    # Output

    def draw(self, width: int, height: int, *, calm: bool = False) -> Canvas:
        """Draw a frame. `calm` leaves out motion, for a terminal that is not keeping up."""
        scene = self._scene()
        can = self._can
        styler = styler_for(can.notation(scene.style), _scheme(can, scene.style))
        if calm:
            scene = replace(scene, style=replace(scene.style, motion=False))
        canvas = self._canvas = Canvas(width, height, styler, self._runtime.clock())
        canvas.scene = scene
        self.is_too_small = not fits(width, height)
        if self.is_too_small:
            need = _("Sixes needs a window of at least {size}.", size="{}x{}".format(*SMALLEST))
            canvas.paragraph(Box(0, 0, max(2, width), height), need, theirs=True)
        elif page := scene.page:
            draw_page(canvas, scene, page, widget := self._widget(page))
            self._draw_foot(canvas, scene, [] if page.podium else widget.keys(page), page.back)
        else:
            self._draw_cards(canvas, scene)
        return canvas

    def _draw_cards(self, canvas: Canvas, scene: Scene) -> None:
        keys = []
        if isinstance(front := scene.front, Review):
            draw_face_up.draw_review(canvas, scene, front)
            keys = table_keys.review_legend(front, hides_turn=scene.hides_turn)
        elif isinstance(front, Puzzle):
            chosen = None if front.answer else self._puzzle_keys.chosen(front.table)
            draw_puzzle(canvas, scene, front, chosen, self._puzzle_keys.scroll)
            keys = table_keys.puzzle_legend(front)
        elif scene.table:
            self._widgets.clear()
            self._draw_table(canvas, scene, scene.table)
            keys = table_keys.table_legend(scene.table)
        self._draw_foot(canvas, scene, keys, intents.Back() if front else MENU)
        if scene.hides_turn:
            draw_parts.draw_turn_call(canvas, canvas.whole.row(0), scene)
        draw_parts.draw_notification(canvas, Box(0, scene.hides_turn, canvas.width, 0), scene)

    def _draw_table(self, canvas: Canvas, scene: Scene, table: Table) -> None:
        if advice := self._table_keys.advice(canvas):
            scene = replace(scene, status_message=advice)
        wait = table.result.since + _WINNING_CARD_SECONDS - canvas.now if table.result else inf
        if table.result and wait <= 0:
            draw_face_up.draw_result(canvas, scene, table, table.result)
        else:
            canvas.stale_in(wait)
            draw_table(canvas, scene, table, self._table_keys.chosen(table))

    def _draw_foot(
        self, canvas: Canvas, scene: Scene, keys: list[tuple[str, str]], back: intents.Intent
    ) -> None:
        """Draw the last row: keys that can be clicked, or the chat box in their place."""
        if self._chat:
            canvas.fill(row := canvas.whole.row(-1), "panel")
            draw_parts.draw_text_box(canvas, row.inset(row.width > 60), _("Say:"), self._chat[1])
            if not self._chat[1].text:
                canvas.write_right(row.right - 1, row.y, f"↑↓ {_('quick replies')}", "faint")
            return
        always = [("/", _("chat"))] if scene.takes_chat else []
        always += [("?", _("help"))] if scene.takes_chat or back == MENU else []
        way_out = _("menu") if back == MENU else _("quit") if back == intents.Quit() else _("back")
        ordered = [*keys, *always] if canvas.width > 60 else [*always, *keys]
        draw_parts.draw_keys(canvas, [*ordered, ("Esc", way_out)])


def _scheme(can: Capabilities, style: Style) -> palette.Scheme:
    if (theme := can.theme(style)) == "no-colour":
        return palette.Scheme(0)
    suits = palette.SUIT_INKS["spanish" if style.spanish_deck else theme]
    light = style.background == "light" if style.background else can.light
    return palette.Scheme(can.colours, light, suits)


def _audience(scene: Scene) -> str | None:
    """Name who would hear a chat line, or return None where the player cannot chat."""
    return (scene.room or "lobby") if scene.takes_chat else None
