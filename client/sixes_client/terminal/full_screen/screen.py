"""The full screen, without a terminal: keys and clicks go in, and a canvas comes out."""

from math import inf

from msgspec.structs import replace
from prompt_toolkit.buffer import Buffer

from sixes_client.core import intents
from sixes_client.core.scenes import HELP, MENU, Page, Puzzle, Review, Scene, Style
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.full_screen import draw_face_up, draw_scene, palette
from sixes_client.terminal.full_screen.canvas import Canvas
from sixes_client.terminal.full_screen.draw_table import draw_puzzle, puzzle_legend
from sixes_client.terminal.full_screen.layout import fits
from sixes_client.terminal.full_screen.page_widget import PageWidget
from sixes_client.terminal.full_screen.styling import styler_for
from sixes_client.terminal.full_screen.table_keys import (
    REVIEW_KEYS,
    PuzzleKeys,
    TableKeys,
    play,
    review_legend,
    table_legend,
)
from sixes_client.terminal.text_box import TextBox
from sixes_protocol.text import CHAT_CHARACTERS

_STILL_TYPING = 1.0  # It is in seconds.


class Screen:
    def __init__(self, runtime: Runtime, can: Capabilities) -> None:
        self._runtime = runtime
        self._can = can
        self._table_keys = TableKeys()
        self._puzzle_keys = PuzzleKeys()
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
        self._scene()
        if self._canvas and (act := self._canvas.target_at(x, y)):
            self._canvas = None  # The second half of a double click must not land on the past.
            self._was_typing = False
            act()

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
        dispatch = self._runtime.dispatch
        page = scene.page
        table = scene.table
        notation = self._can.notation(scene.style)
        now = self._runtime.clock()
        # A hint stays while its card is being chosen.
        if scene.status_message and (scene.front or key not in ("left", "right", "enter", "tab")):
            dispatch(intents.DismissStatusMessage())
        if key == "c-c":
            dispatch(intents.Interrupt())
        elif key == "tab" and scene.hides_turn:
            dispatch(intents.ToHand())
        elif key == "x" and scene.notification:
            dispatch(intents.Dismiss(scene.notification.number))
        elif key == "/" and (audience := _audience(scene)):
            self._table_keys.forget_typing()
            self._chat = audience, TextBox(CHAT_CHARACTERS, on_edit=self._edited)
        elif key == "?" and (not scene.front or (page and page.kind in ("title", "hub", "room"))):
            dispatch(HELP)
        elif page:
            self._widget(page).press(page, key)
        elif isinstance(scene.front, Review):
            if key in REVIEW_KEYS:
                dispatch(REVIEW_KEYS[key])
        elif isinstance(scene.front, Puzzle):
            if intent := self._puzzle_keys.press(scene.front, key, notation, now):
                dispatch(intent)
        elif table and (intent := self._table_keys.press(table, key, notation, now)):
            dispatch(intent)

    def _choose(self, card: str) -> None:
        self._runtime.dispatch(intents.Choose(card))

    def _click_key(self, key: str) -> None:
        self.press(key)
        self.keys_have_paused()

    def _widget(self, page: Page) -> PageWidget:
        if page.id not in self._widgets:
            if page.kind != "plain":  # It is a place, and no page led to it.
                self._widgets.clear()
            self._widgets[page.id] = PageWidget(page, self._runtime.dispatch, self._edited)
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
        canvas.title = canvas.notation.spell(scene.title)
        canvas.takes_mouse = scene.style.mouse
        canvas.bells = scene.bells
        canvas.clipboard = scene.clipboard
        canvas.copies = scene.copies
        foot = draw_scene.Foot(self._click_key, self._chat[1] if self._chat else None)
        self.is_too_small = not fits(width, height)
        if self.is_too_small:
            draw_scene.too_small(canvas)
            return canvas
        if page := scene.page:
            draw_scene.page(canvas, scene, page, self._widget(page), foot)
            return canvas
        if isinstance(front := scene.front, Review):
            draw_face_up.draw_review(canvas, scene, front)
            foot.keys(canvas, review_legend(front, hides_turn=scene.hides_turn))
        elif isinstance(front, Puzzle):
            chosen = None if front.answer else self._puzzle_keys.cards.chosen(front.table)
            draw_puzzle(canvas, scene, front, chosen, self._choose)
            foot.keys(canvas, puzzle_legend(front))
        elif table := scene.table:
            self._widgets.clear()
            if advice := self._table_keys.advice(canvas):
                scene = replace(scene, status_message=advice)
            chosen = self._table_keys.chosen(table)
            dispatch = self._runtime.dispatch
            draw_scene.table(canvas, scene, table, chosen, lambda it: dispatch(play(table, it)))
            foot.with_chat(canvas, table_legend(table), table.chat, MENU)
        draw_scene.over_cards(canvas, scene, foot)
        return canvas


def _scheme(can: Capabilities, style: Style) -> palette.Scheme:
    theme = can.theme(style)
    suits = palette.SUIT_INKS.get("spanish" if style.spanish_deck else theme)
    light = style.background == "light" if style.background else can.light
    return (
        palette.Scheme(0)
        if theme == "no-colour" or not suits
        else palette.Scheme(can.colours, light, suits)
    )


def _audience(scene: Scene) -> str | None:
    """Name who would hear a chat line, or return None where the player cannot chat."""
    return (scene.room or "lobby") if scene.takes_chat else None
