"""Each kind of scene as a whole window: its parts, its message, and the bar of keys."""

from collections.abc import Callable
from dataclasses import dataclass

from sixes_client.core import intents
from sixes_client.core.scenes import Page, Review, Scene, Table
from sixes_client.terminal.editor import LineEditor
from sixes_client.terminal.full_screen import draw_face_up, draw_parts, draw_table
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_podium import draw_podium
from sixes_client.terminal.full_screen.layout import SMALLEST, frame, layout
from sixes_client.terminal.full_screen.page_widget import PageWidget
from sixes_client.terminal.full_screen.table_keys import review_legend, table_legend
from sixes_client.text.language import _
from sixes_protocol.cards import Card

_WINNING_CARD_SECONDS = 1.2  # before the hands are turned over


@dataclass(frozen=True)
class Foot:
    """The last row: keys that can be clicked, or the chat box in their place."""

    press: Callable[[str], None]
    chat: LineEditor | None

    def keys(self, canvas: Canvas, whole: Box, keys: list[tuple[str, str]]) -> None:
        draw_parts.draw_keys(canvas, whole, keys, self.press)

    def at_table(self, canvas: Canvas, whole: Box, keys: list[tuple[str, str]], chat: bool) -> None:
        if self.chat:
            row = Box(whole.x, whole.bottom - 1, whole.width, 1)
            draw_parts.draw_text_box(canvas, row, _("Say:"), self.chat)
            return
        always = [*[("/", _("chat"))] * chat, ("?", _("help"))]
        ordered = [*keys, *always] if whole.width > 60 else [*always, *keys]
        self.keys(canvas, whole, [*ordered, ("Esc", _("menu"))])


def too_small(canvas: Canvas) -> bool:
    """If so, it says so."""
    if canvas.width >= SMALLEST[0] and canvas.height >= SMALLEST[1]:
        return False
    need = _("Sixes needs a window of at least {size}.", size="{}x{}".format(*SMALLEST))
    canvas.paragraph(Box(0, 0, max(2, canvas.width), canvas.height), need, theirs=True)
    return True


def page(canvas: Canvas, scene: Scene, shown: Page, widget: PageWidget, foot: Foot) -> None:
    whole = frame(canvas, 90, 34) if shown.podium else frame(canvas, 72, 28)
    margin = 1 if whole.height >= 24 else 0
    body = Box(whole.x, whole.y + margin, whole.width, whole.height - 1 - margin)
    message = draw_parts.holdup_text(canvas, scene) or scene.remark
    message = message or (_("Your turn") if scene.your_turn else "")
    taken = draw_parts.draw_message(canvas, body, message, "warning")
    body = body._replace(height=body.height - max(taken, margin))
    if shown.podium:
        end = widget.draw_buttons(canvas, body, shown) - margin
        notes = [(line.text, "chat") for line in scene.story if line.kind == "chat"][-1:]
        for text, role in notes or [(each.text, "faint") for each in shown.after]:
            end -= 1
            canvas.write(body.x, end, text, role, body.width, theirs=True)
        draw_podium(canvas, body._replace(height=end - body.y), shown.podium)
    else:
        end = widget.draw(canvas, body, shown) + 1
        if shown.kind == "room" and end < body.bottom:
            rest = Box(body.x, end, body.width, body.bottom - end)
            draw_parts.draw_story(canvas, rest, reversed(scene.story))
    if shown.kind == "room" and scene.table:
        foot.at_table(canvas, whole, [] if shown.podium else widget.keys(shown), scene.table.chat)
    else:
        way_out = _("quit") if shown.back == intents.Quit() else _("back")
        foot.keys(canvas, whole, [*widget.keys(shown), ("Esc", way_out)])


def review(canvas: Canvas, scene: Scene, shown: Review, foot: Foot) -> None:
    place = layout(canvas, shown.board)
    draw_face_up.draw_review(canvas, place, scene, shown)
    foot.keys(canvas, place.whole, review_legend(shown))


def table(
    canvas: Canvas,
    scene: Scene,
    shown: Table,
    chosen: Card | None,
    play: Callable[[Card], None],
    foot: Foot,
) -> None:
    place = layout(canvas, shown.board)
    whole = place.whole
    if result := shown.result:
        turning_over = result.since + _WINNING_CARD_SECONDS - canvas.now
        if turning_over <= 0:
            draw_face_up.draw_result(canvas, place, scene, shown, result)
            foot.at_table(canvas, whole, table_legend(shown), shown.chat)
            return
        canvas.stale_in(turning_over)
    spots = draw_table.draw_table(canvas, place, scene, shown, chosen, play)
    foot.at_table(canvas, whole, table_legend(shown), shown.chat)
    if place.size != "small":
        text, role = draw_table.message_for(canvas, scene, shown)
        long = len(canvas.wrap(text, whole.width)) > 1 and not foot.chat
        draw_parts.draw_message(
            canvas, whole._replace(height=whole.height - (not long)), text, role
        )
    if shown.payment and scene.style.motion:
        draw_table.draw_chips_in_flight(canvas, shown.payment, spots)
