"""Each kind of scene as a whole window: its parts, its message, and the bar of keys."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from sixes_client.core import intents
from sixes_client.core.scenes import MENU, Page, Scene, Table
from sixes_client.terminal.full_screen import draw_face_up, draw_parts, draw_table
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_banner import draw_banner, draw_qr_code
from sixes_client.terminal.full_screen.draw_podium import draw_podium_page
from sixes_client.terminal.full_screen.layout import SMALLEST, is_small
from sixes_client.terminal.full_screen.page_widget import PageWidget
from sixes_client.terminal.text_box import TextBox
from sixes_client.text.language import _
from sixes_protocol.cards import Card

_WINNING_CARD_SECONDS = 1.2  # The hands are turned over after this.


@dataclass(frozen=True)
class Foot:
    """The last row: keys that can be clicked, or the chat box in their place."""

    press: Callable[[str], None]
    chat: TextBox | None

    def keys(self, canvas: Canvas, keys: list[tuple[str, str]]) -> None:
        draw_parts.draw_keys(canvas, keys, self.press)

    def with_chat(
        self, canvas: Canvas, keys: list[tuple[str, str]], chat: bool, back: intents.Intent
    ) -> None:
        if self.chat:
            canvas.fill(row := canvas.whole.row(-1), "panel")
            draw_parts.draw_text_box(canvas, row.inset(row.width > 60), _("Say:"), self.chat)
            if not self.chat.text:
                canvas.write_right(row.right - 1, row.y, f"↑↓ {_('quick replies')}", "faint")
            return
        always = [("/", _("chat"))] if chat else []
        always.append(("?", _("help")))
        ordered = [*keys, *always] if canvas.width > 60 else [*always, *keys]
        self.keys(canvas, [*ordered, _way_out(back)])


def too_small(canvas: Canvas) -> None:
    need = _("Sixes needs a window of at least {size}.", size="{}x{}".format(*SMALLEST))
    canvas.paragraph(Box(0, 0, max(2, canvas.width), canvas.height), need, theirs=True)


def page(canvas: Canvas, scene: Scene, shown: Page, widget: PageWidget, foot: Foot) -> None:
    body = _backdrop(canvas, shown, widget)
    message = draw_parts.message(canvas, scene)[0]
    if scene.hides_turn:
        body = body._replace(height=min(body.height, canvas.height - 2 - body.y))
        draw_parts.draw_turn_call(canvas, canvas.whole.row(-2), scene, foot.press)
    taken = draw_parts.draw_message(canvas, body, message, "warning")
    above = body._replace(height=body.height - taken)
    taken += draw_parts.draw_notification(canvas, above, scene, foot.press)
    body = body._replace(height=body.height - taken)
    if shown.podium:
        draw_podium_page(canvas, body, scene, shown, shown.podium, widget)
    else:
        if shown.link and body.y:
            body = body._replace(width=body.width - draw_qr_code(canvas, body, shown.link))
        # However long the page, the latest line of the log stays in sight.
        kept = shown.chat and bool(scene.log) and not taken and not is_small(canvas.whole)
        room = body._replace(height=body.height - kept)
        end = widget.draw(canvas, room, shown, titled=body.y == 0)
        end += end + 1 < body.bottom
        if shown.chat and end < body.bottom:
            draw_parts.draw_log(canvas, body.below(end), scene.newest_first)
    if shown.chat or shown.back == MENU:
        foot.with_chat(canvas, [] if shown.podium else widget.keys(shown), shown.chat, shown.back)
    else:
        foot.keys(canvas, [*widget.keys(shown), _way_out(shown.back)])


def _way_out(back: intents.Intent) -> tuple[str, str]:
    return "Esc", _("menu") if back == MENU else _("quit") if back == intents.Quit() else _("back")


def _backdrop(canvas: Canvas, shown: Page, widget: PageWidget) -> Box:
    """Draw the felt that a page lies on, with its title. Return the room for the rest."""
    sheet = Box(0, 0, canvas.width, canvas.height - 1)
    if sheet.height < 19:
        return sheet.inset(sheet.width > SMALLEST[0] + 1)
    if shown.podium:
        margin = sheet.height > 26
        return sheet.centred(min(sheet.width - 2, 130), sheet.height - 2 * margin)
    width = min(sheet.width - 2, 76)
    first = shown.kind in ("title", "progress")
    word = shown.code or _("Sixes")
    if sheet.width >= 100 and sheet.height >= 33:
        canvas.fill(sheet, "felt")
        top = (sheet.height - 33) // 3
        banner = Box(0, top, sheet.width, min(13, sheet.height - 22))
        draw_banner(canvas, banner, word, with_cards=True)
        wanted = widget.height(canvas, width, shown) + (11 if shown.chat else 6)
        wanted += 12 * bool(shown.link)  # That is for the QR code, and the narrower text beside it.
        height = min(wanted, sheet.bottom - banner.bottom - 1)
        sheet = sheet.centred(width + 8, height)._replace(y=banner.bottom)
        canvas.fill(sheet, "page")
        canvas.fill(title := sheet.row(0), "panel")
    elif shown.kind != "plain" and not is_small(canvas.whole):
        draw_banner(
            canvas, banner := sheet._replace(height=7 if first else 4), word, with_cards=first
        )
        title = banner.row(1)
        sheet = sheet.below(banner.bottom - 1 - bool(shown.code))
    else:
        canvas.fill(title := sheet.row(0), "felt")
    body = sheet.centred(width, sheet.height)
    if not first or title.y == sheet.y:
        canvas.write(body.x, title.y, shown.title, "accent", width)
    return body.below(body.y + 2)


def over_cards(canvas: Canvas, scene: Scene, foot: Foot) -> None:
    """Draw what must be seen over a table, a review or a puzzle."""
    if scene.hides_turn:
        draw_parts.draw_turn_call(canvas, canvas.whole.row(0), scene, foot.press)
    top = Box(0, int(scene.hides_turn), canvas.width, 0)
    draw_parts.draw_notification(canvas, top, scene, foot.press)


def table(
    canvas: Canvas, scene: Scene, shown: Table, chosen: Card | None, play: Callable[[Card], None]
) -> None:
    turning_over = shown.result.since + _WINNING_CARD_SECONDS - canvas.now if shown.result else inf
    if shown.result and turning_over <= 0:
        draw_face_up.draw_result(canvas, scene, shown, shown.result)
    else:
        canvas.stale_in(turning_over)
        draw_table.draw_table(canvas, scene, shown, chosen, play)
