"""The full screen, without a terminal: keys and clicks go in, and a canvas comes out."""

from math import inf

from msgspec.structs import replace

from sixes_client.core import intents
from sixes_client.core.scenes import HELP, Page, Review, Scene, Style
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.editor import LineEditor
from sixes_client.terminal.full_screen import draw_scene, palette
from sixes_client.terminal.full_screen.canvas import Canvas
from sixes_client.terminal.full_screen.page_widget import PageWidget
from sixes_client.terminal.full_screen.styling import styler_for
from sixes_client.terminal.full_screen.table_keys import REVIEW_KEYS, TableKeys, play
from sixes_client.terminal.keys import LULL, Key, Mouse, Paste
from sixes_protocol.text import CHAT_CHARACTERS

_WHEEL = {64: "up", 65: "down"}
_STILL_TYPING = 1.0  # seconds


class Screen:
    def __init__(self, runtime: Runtime, can: Capabilities) -> None:
        self._runtime, self._can = runtime, can
        self._table_keys = TableKeys()
        self._widgets: dict[str, PageWidget] = {}  # of the open page, and those that led to it
        self._chat: tuple[str, LineEditor] | None = None  # with where it would be heard
        self._canvas: Canvas | None = None
        self._box: LineEditor | None = None  # that took the last key, unless that key closed it
        self._typed_at = -inf
        self._after_box = False  # The rest of this burst of keys followed a text box's Enter.

    # Input

    def take(self, key: Key) -> None:
        scene = self._scene()
        if key == LULL:
            self._after_box = False
        elif isinstance(key, Mouse):
            self._point(scene, key)
        elif box := self._text_box(scene):
            self._type(scene, box, key)
        elif not isinstance(key, Paste) and not self._meant_for_a_box(key):
            self._press(scene, key)

    def _scene(self) -> Scene:
        """A chat draft lasts only for as long as its own table, or the lobby, is in sight."""
        scene = self._runtime.scene()
        if self._chat and _audience(scene) != self._chat[0]:
            self._chat = None
        return scene

    def _text_box(self, scene: Scene) -> LineEditor | None:
        if self._chat:
            return self._chat[1]
        return self._widget(scene.page).entry if scene.page else None

    def _type(self, scene: Scene, box: LineEditor, key: str | Paste) -> None:
        closes = key in ("enter", "escape", "c-c")
        self._box, self._typed_at = None if closes else box, self._runtime.clock()
        self._after_box = key == "enter" and bool(box.text)
        if isinstance(key, Paste):
            box.paste(key.text)
        elif scene.page and not self._chat:
            self._press(scene, "escape" if key == "c-c" and box.text else key)
        elif closes:
            self._chat = None
            if key == "enter":
                self._runtime.dispatch(intents.Say(box.text))
        else:
            box.press(key)

    def _meant_for_a_box(self, key: str) -> bool:
        """Keys run on past a text box: when it vanishes under them, or lines are pasted raw."""
        now = self._runtime.clock()
        if self._box and now - self._typed_at < _STILL_TYPING:
            ends_typing = key in ("enter", "escape", "up", "down")
            self._typed_at = -inf if ends_typing else now
            return key not in ("up", "down")
        return self._after_box and (key == "enter" or (len(key) == 1 and key != "/"))

    def _press(self, scene: Scene, key: str) -> None:
        dispatch, page, table = self._runtime.dispatch, scene.page, scene.table
        # A hint stays while its card is being chosen.
        if scene.remark and (scene.front or key not in ("left", "right", "enter", "tab")):
            dispatch(intents.DismissRemark())
        if key == "c-c":
            dispatch(intents.Interrupt())
        elif key == "/" and (audience := _audience(scene)):
            self._table_keys.forget_typing()
            self._chat = audience, LineEditor(CHAT_CHARACTERS)
        elif key == "?" and (not scene.front or (page and page.kind in ("title", "hub", "room"))):
            dispatch(HELP)
        elif page:
            self._widget(page).press(page, key)
        elif isinstance(scene.front, Review):
            if key in REVIEW_KEYS:
                dispatch(REVIEW_KEYS[key])
        elif table:
            notation, now = self._can.notation(scene.style), self._runtime.clock()
            if intent := self._table_keys.press(table, key, notation, now):
                dispatch(intent)

    def _point(self, scene: Scene, mouse: Mouse) -> None:
        if mouse.button in _WHEEL and scene.page and not self._chat:
            self._press(scene, _WHEEL[mouse.button])
        elif mouse.button == 0 and self._canvas and (act := self._canvas.target_at(*mouse[1:])):
            self._canvas = None  # The second half of a double click must not land on the past.
            self._box = None
            act()

    def _click_key(self, key: str) -> None:
        self.take(key)
        self.take(LULL)

    def _widget(self, page: Page) -> PageWidget:
        if page.id not in self._widgets:
            if page.kind != "plain":  # It is a place, and no page led to it.
                self._widgets.clear()
            self._widgets[page.id] = PageWidget(page, self._runtime.dispatch)
        while next(reversed(self._widgets)) != page.id:
            self._widgets.popitem()
        return self._widgets[page.id]

    # Output

    def draw(self, width: int, height: int, *, calm: bool = False) -> Canvas:
        """`calm` leaves out motion, for a terminal that is not keeping up."""
        scene, can = self._scene(), self._can
        styler = styler_for(can.notation(scene.style), _scheme(can, scene.style))
        if calm:
            scene = replace(scene, style=replace(scene.style, motion=False))
        canvas = self._canvas = Canvas(width, height, styler, self._runtime.clock())
        canvas.title, canvas.bells = canvas.notation.spell(scene.title), scene.bells
        foot = draw_scene.Foot(self._click_key, self._chat[1] if self._chat else None)
        if draw_scene.too_small(canvas):
            return canvas
        if page := scene.page:
            draw_scene.page(canvas, scene, page, self._widget(page), foot)
        elif isinstance(scene.front, Review):
            draw_scene.review(canvas, scene, scene.front, foot)
        elif table := scene.table:
            self._widgets.clear()
            if advice := self._table_keys.advice(canvas):
                scene = replace(scene, remark=advice)
            chosen, dispatch = self._table_keys.chosen(table), self._runtime.dispatch
            draw_scene.table(
                canvas, scene, table, chosen, lambda it: dispatch(play(table, it)), foot
            )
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
    """Names who would hear a chat line; none where the player cannot chat."""
    return (scene.room or "lobby") if scene.takes_chat else None
