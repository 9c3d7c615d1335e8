"""A page as a whole window: its backdrop, a large name or code, a QR code, and any podium."""

from collections.abc import Sequence

from sixes_client.core.scenes import Finisher, Grid, Line, Page, Podium, Scene
from sixes_client.terminal.full_screen import draw_parts
from sixes_client.terminal.full_screen.canvas import SMALLEST, Box, Canvas, stamp
from sixes_client.terminal.full_screen.draw_cards import draw_card
from sixes_client.terminal.full_screen.page_widget import PageWidget, bars, rows_of
from sixes_client.text.language import _
from sixes_client.text.qr_code import modules
from sixes_protocol.cards import SUITS

# Five rows of five dots, in base 32: the letters of codes, and of the game's three names.
_LETTERS = {
    "C": "fgggf", "D": "uhhhu", "E": "vgugv", "F": "vgugg", "H": "hhvhh", "I": "e444e",
    "J": "111he", "K": "hisih", "M": "hrlhh", "N": "hpljh", "O": "ehhhe", "P": "uhugg",
    "R": "uhuih", "S": "fge1u", "T": "v4444", "V": "hhha4", "W": "hhlrh", "X": "ha4ah",
    "Y": "ha444",
}  # fmt: skip
_BESIDE = 41  # An invitation's longest command needs this many columns.
# The headline and the steps take this many rows.
_LEAST_FELT = 6
_ROOMY_FELT = 10
_A_GRID = 42  # A grid with the longest names takes this many columns.
_HEADLINE = 2  # It takes this many rows.


def draw_page(canvas: Canvas, scene: Scene, page: Page, widget: PageWidget) -> None:
    whole = _backdrop(canvas, page, widget)
    if scene.hides_turn:
        whole = whole._replace(height=min(whole.height, canvas.height - 2 - whole.y))
        draw_parts.draw_turn_call(canvas, canvas.whole.row(-2), scene)
    body = draw_parts.draw_message(canvas, whole, draw_parts.message(canvas, scene)[0], "warning")
    body = draw_parts.draw_notification(canvas, body, scene)
    if page.podium:
        _podium_page(canvas, body, scene, page, widget)
        return
    # However long the page, the latest line of the log stays in sight.
    kept = page.chat and bool(scene.log) and body == whole and not canvas.small
    if page.link and body.y:
        body = body._replace(width=body.width - _fit_qr_code(canvas, body, page.link))
    end = widget.draw(canvas, body.shorter(kept), page, titled=body.y == 0)
    end += end + 1 < body.bottom
    if page.chat and end < body.bottom:
        draw_parts.draw_log(canvas, body.below(end), scene.newest_first)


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
    word = shown.code or _("Sixes").upper()
    if sheet.width >= 100 and sheet.height >= 33:
        canvas.fill(sheet, "felt")
        top = (sheet.height - 33) // 3
        banner = Box(0, top, sheet.width, min(13, sheet.height - 22))
        _banner(canvas, banner, word, with_cards=True)
        wanted = widget.height(canvas, width, shown) + (11 if shown.chat else 6)
        wanted += 12 * bool(shown.link)  # That is for the QR code, and the narrower text beside it.
        height = min(wanted, sheet.bottom - banner.bottom - 1)
        sheet = sheet.centred(width + 8, height)._replace(y=banner.bottom)
        canvas.fill(sheet, "page")
        canvas.fill(title := sheet.row(0), "panel")
    elif shown.kind != "plain" and not canvas.small:
        banner = sheet._replace(height=7 if first else 4)
        _banner(canvas, banner, word, with_cards=first)
        title = banner.row(1)
        sheet = sheet.below(banner.bottom - 1 - bool(shown.code))
    else:
        canvas.fill(title := sheet.row(0), "felt")
    body = sheet.centred(width, sheet.height)
    if not first or title.y == sheet.y:
        canvas.write(body.x, title.y, shown.title, "accent", width)
    return body.below(body.y + 2)


def _large(word: str, scale: int) -> list[str]:
    """Return a word in large letters. It has three rows at scale 1, and five at scale 2."""
    dots = ["0".join(f"{int(_LETTERS[each][row], 32):05b}" for each in word) for row in range(5)]
    rows = [[int(dot) for dot in row for _ in range(scale)] for row in dots for _ in range(scale)]
    return _in_halves([[0] * len(rows[0])] * (len(rows) % 2) + rows)


def _in_halves(dots: Sequence[Sequence[int]]) -> list[str]:
    """Put two rows of dots in each row of cells."""
    pairs = (zip(*pair, strict=True) for pair in zip(dots[::2], dots[1::2], strict=False))
    return ["".join(" ▀▄█"[top + 2 * bottom] for top, bottom in pair) for pair in pairs]


@stamp
def _banner(canvas: Canvas, word: str, *, with_cards: bool) -> None:
    box = canvas.whole
    canvas.fill(box, "felt")
    heights = (each for each in (9, 7, 5) if each + 2 <= box.height and 17 * each <= box.width + 5)
    tall = next(heights, 3)
    card = (tall + 2 + 2 * (tall > 5), tall)
    cards = 4 * (card[0] + 1) + 3 if with_cards else 0
    scales = [n for n in (3, 2, 1) if 6 * n * len(word) + cards <= box.width - 2]
    scale = next((n for n in scales if (5 * n + 1) // 2 <= max(3, box.height - 2)), 0)
    # Even dots keep their shape when the halves of a cell cannot be drawn.
    is_drawable = set(word) <= _LETTERS.keys() and (scale % 2 == 0 or not canvas.notation.ascii)
    rows = _large(word, scale) if scale and is_drawable else [" ".join(word)]
    x = box.centred(cards + canvas.measure(rows[0]), 1).x
    for number, suit in enumerate(SUITS if with_cards else ()):
        lift = number % 2 if box.height >= tall + 3 else 0
        y = box.centred(0, tall + (box.height >= tall + 3)).y + lift
        draw_card(canvas, Box(x + number * (card[0] + 1), y, *card), f"6{suit}")
    for y, row in enumerate(rows, box.centred(0, len(rows)).y):
        canvas.write(x + cards, y, row, "accent")


def _fit_qr_code(canvas: Canvas, box: Box, link: str) -> int:
    """Draw the code at the top right of the box, if it fits. Return how many columns it took."""
    for border in () if canvas.notation.ascii else (4, 3, 2):
        side = len(modules(link, border))
        if side + _BESIDE < box.width and (height := (side + 1) // 2) <= box.height:
            _qr_code(canvas, Box(box.right - side, box.y, side, height), link, border)
            return side + 1
    return 0


@stamp
def _qr_code(canvas: Canvas, link: str, border: int) -> None:
    for y, row in enumerate(_in_halves([*modules(link, border), [0] * canvas.width])):
        canvas.write(0, y, row, on="face")


def _chart_height(podium: Podium) -> int:
    """Return the fewest rows for the chart and its heading. A tournament has no chart."""
    return len(podium.finishers) + 1 if podium.finishers[0].chips else 0


def _podium_page(canvas: Canvas, box: Box, scene: Scene, page: Page, widget: PageWidget) -> None:
    assert page.podium is not None
    box = widget.draw_buttons(canvas, box, page).shorter(not canvas.small)
    talk = _talk(scene)[: box.height // 7] if page.chat else []
    said = min(box.height // 7, sum(len(canvas.wrap(line.text, box.width)) for line in talk))
    draw_parts.draw_log(canvas, box.below(box.bottom - said), talk)
    box = box.shorter(said)
    has_grid = page.lines and isinstance(page.lines[0], Grid)
    lines = box.centred(min(box.width, _A_GRID), box.height) if has_grid else box
    rows = rows_of(canvas, lines, [*page.after, *page.lines])
    least = _HEADLINE if canvas.small else _LEAST_FELT + 1
    height = min(len(rows), box.height - _chart_height(page.podium) - least)
    height = max(height, 0 if canvas.small else min(len(rows), 3))
    _podium(canvas, box.shorter(height + (not canvas.small)), page.podium)
    if height:
        widget.scroll.draw(canvas, lines.below(box.bottom - height), rows)


def _talk(scene: Scene) -> list[Line]:
    """Return the chat, and the notifications since the last move, newest first."""
    ended = max((line.number for line in scene.log if line.kind == "move"), default=0)
    later = (it for it in scene.newest_first if it.kind == "chat" or it.number > ended)
    return [line for line in later if line.kind != "result"]


def _podium(canvas: Canvas, box: Box, podium: Podium) -> None:
    finishers = podium.finishers
    chart = _chart_height(podium)
    spare = box.shorter(chart)
    if spare.height >= _LEAST_FELT and box.width >= 60:
        share = max(_ROOMY_FELT, spare.height * 3 // 5) if chart else spare.height
        y = box.y + min(spare.height, share)
        canvas.fill(Box(0, 0, canvas.width, y), "felt")
        canvas.write_centred(box.row(0), f"★ {podium.headline} ★", "accent", theirs=True)
        canvas.write_centred(box.row(1), podium.reason, "faint", theirs=True)
        top = box.y + 2 + (y - box.y > _LEAST_FELT)
        _steps(canvas, Box(box.x, top, box.width, y - top - (y - box.y >= _ROOMY_FELT)), finishers)
    else:
        shared = any(each.place == 1 for each in finishers[1:])
        y = canvas.paragraph(spare, podium.headline, "accent", theirs=shared)
        if len(canvas.wrap(podium.reason, box.width)) <= spare.bottom - y:
            y = canvas.paragraph(spare.below(y), podium.reason, "faint")
    if chart:
        _chart(canvas, box.below(y + (y < spare.bottom)), finishers)


def _steps(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    width = min(34, box.width // 3)
    for position, each in zip((1, 0, 2), finishers, strict=False):
        height = max(2, (box.height - 1) * (5 - min(3, each.place)) // 4)
        x = box.centred(3 * width, 1).x + position * width
        step = Box(x + 1, box.bottom - height, width - 2, height)
        canvas.fill(step, "call" if each.place == 1 else "face")
        canvas.write_centred(step.row(height // 2 - 1), str(each.place), "strong")
        canvas.write_centred(step.row(height // 2), each.score, "accent")
        canvas.write_centred(step._replace(y=step.y - 1), each.name, "strong", theirs=True)


def _chart(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    right = box.right
    widest = min(max(canvas.measure(each.name) for each in finishers), (right - box.x) * 2 // 5)
    left = box.x + widest + 9
    rows = max(1, min(4, (box.height - 1) // len(finishers)))
    room = right - left
    rounds = len(finishers[0].chips)
    shown = min(room, rounds)
    picked = [round(place * (rounds - 1) / max(1, shown - 1)) for place in range(shown)]
    pitch = min(12, room // shown)
    y = box.y
    most = max(each.chips[number] for each in finishers for number in picked) or 1
    if canvas.measure(caption := _("chips, round by round")) <= right - box.x:
        canvas.write(min(left, right - canvas.measure(caption)), y, caption, "faint")
    for each in finishers:
        y += rows
        canvas.write(box.x, y, f"{each.place}", "accent" if each.place == 1 else "faint")
        surface = "call" if each.you else ""
        canvas.write(box.x + 2, y, each.name, "strong", widest, theirs=True, on=surface)
        canvas.write(box.x + widest + 3, y, f"● {each.chips[-1]}", "chips")
        # The top of each band stays empty, so that neighbours do not run together.
        eighths = [-(-each.chips[at] * (8 * rows - 2) // most) for at in picked]
        role = "chips" if each.place == 1 else "good"
        for row in range(rows):
            canvas.write(left, y - row, bars(eighths, row, pitch), role)
