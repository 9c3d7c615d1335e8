"""Every hand face up: a round's result, and the review."""

from sixes_client.core.scenes import Board, OpenHand, Result, Review, Scene, Table
from sixes_client.terminal.full_screen import draw_parts
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_cards import draw_columns, draw_open_hand
from sixes_client.terminal.full_screen.draw_table import SIGNS, draw_heading
from sixes_client.terminal.full_screen.layout import grid_in, spread
from sixes_client.text.language import _


def _face_up(canvas: Canvas, board: Board, hands: list[OpenHand]) -> tuple[Box, Box | None]:
    """Draw the board and every hand, and return the room left for a headline and a side."""
    _x, _y, width, height = canvas.whole
    players = len(hands)
    ranks = len(board.columns[0].cards)
    side = None
    if canvas.small:
        spare = height - 10 - players
        felt = Box(0, 1, width, 13 if spare >= 9 else 6 if spare >= 2 else 4)
        rows = Box(0, felt.bottom, width, players)
        headline = Box(0, rows.bottom, width, height - 1 - rows.bottom)
    else:
        tall = 0 if width < 110 or height < 34 else 15 if height >= 54 else 9
        rows = Box(0, height - 1 - (tall or players), width, tall or players)
        felt = Box(0, 4, max(55, width * 3 // 4 if width > 110 else width - 25), rows.y - 4)
        side = Box(felt.right + 1, felt.y, width - felt.right - 2, felt.height)
        headline = Box(1, 1, width - 2, 3)
        canvas.fill(Box(0, 1, width, 3), "panel")
    canvas.fill(felt, "felt")
    draw_columns(canvas, grid_in(felt, ranks), board)
    canvas.fill(rows, "rail")
    (_in_rows if rows.height == players else _side_by_side)(canvas, rows, hands)
    return headline, side


def draw_result(canvas: Canvas, scene: Scene, table: Table, result: Result) -> None:
    draw_heading(canvas, table)
    headline, side = _face_up(canvas, table.board, result.hands)
    aside = draw_parts.holdup_text(canvas, scene) or result.teaching
    role = "warning" if scene.holdup else "accent"
    if side is None and aside:
        canvas.paragraph(headline, aside, role)
        return
    if side and aside:
        canvas.paragraph(side, aside, role)
    elif side:
        draw_parts.draw_log(canvas, side, scene.newest_first)
    below = canvas.paragraph(headline, table.outcome, "accent")
    if table.deal_check:
        sign, role = SIGNS[table.deal_check.verdict]
        if below < headline.bottom:
            canvas.write(headline.x, below, f"{sign} {table.deal_check.text}", role)
        else:
            canvas.write(canvas.width * 2 // 3, 0, sign, role)


def draw_review(canvas: Canvas, scene: Scene, review: Review) -> None:
    headline, side = _face_up(canvas, review.board, review.hands)
    x = canvas.write(1, 0, _("Review"), "accent") + 2 if side else 0
    canvas.write(x, 0, review.title, "faint")
    canvas.write_right(canvas.width - 1, 0, f"● {review.board.pot}", "accent")
    mistake = review.made > 0 and review.moves[review.made - 1].mistake
    role = "warning" if scene.status_message or mistake else "strong"
    if side:
        _moves(canvas, side, review)
    is_waiting = scene.holdup is not None and scene.holdup.waiting
    said = draw_parts.message(canvas, scene)[0] if is_waiting else scene.status_message
    text = said or review.commentary
    if len(canvas.wrap(text, headline.width)) <= headline.height:
        canvas.paragraph(headline, text, role)
    else:  # A reason matters more than the hands that it then covers.
        draw_parts.draw_message(canvas, Box(0, 1, canvas.width, canvas.height - 2), text, role)


def _moves(canvas: Canvas, side: Box, review: Review) -> None:
    latest = review.made - 1
    room = side.width - 2
    first = max(0, min(latest - side.height // 2, len(review.moves) - side.height))
    for number, move in enumerate(review.moves[first : first + side.height], first):
        y = side.y + number - first
        if number == latest:
            canvas.fill(side.row(number - first), "call")
        pointer = "▶" if number == latest else ""
        canvas.write(side.x, y, "!" if move.mistake else pointer, "danger")
        # A long name gives way, or the card would be what is cut off.
        spare = room - canvas.measure(move.text) + canvas.measure(move.name)
        text = move.text.replace(move.name, canvas.shorten(move.name, max(4, spare)), 1)
        role = "text" if number <= latest else "faint"
        canvas.write(side.x + 2, y, text, role, room, theirs=True)


def _in_rows(canvas: Canvas, box: Box, hands: list[OpenHand]) -> None:
    longest = max(len(hand.cards) for hand in hands)
    widest = max(canvas.measure(hand.name) for hand in hands)
    widest = min(widest, max(6, box.width - 17 - 3 * longest))
    with_change = not canvas.small or longest <= 8
    for seat, hand in enumerate(hands):
        label = box.row(seat)._replace(width=widest + (6 if canvas.small else 9) + 4 * with_change)
        _label(canvas, label, hand, widest, with_change)
        _cards(canvas, Box(label.right + 1, label.y, box.right - label.right - 1, 1), hand)


def _side_by_side(canvas: Canvas, box: Box, hands: list[OpenHand]) -> None:
    for own, hand in zip(spread(box, len(hands), box.width), hands, strict=True):
        _label(canvas, own.row(0), hand, min(own.width - 13, canvas.measure(hand.name)), True)
        # Without the margin, neighbours would run together.
        _cards(canvas, own.below(own.y + 2).inset(1), hand)


def _label(canvas: Canvas, row: Box, hand: OpenHand, name_room: int, with_change: bool) -> None:
    roomy = not canvas.small
    canvas.fill(row, "call" if hand.moved_last else "panel")
    canvas.write(row.x + roomy, row.y, hand.name, "strong", name_room, theirs=True)
    chips = f"● {hand.chips}" if roomy else f"●{hand.chips}"
    canvas.write(row.x + roomy + name_room + 1, row.y, chips, "chips" if hand.chips else "danger")
    if hand.change and with_change:
        role = "good" if hand.change > 0 else "faint"
        canvas.write_right(row.right - roomy, row.y, f"{hand.change:+}", role)


def _cards(canvas: Canvas, box: Box, hand: OpenHand) -> None:
    if hand.won:
        canvas.write(box.x, box.y, f"★ {_('wins')}", "accent")
    draw_open_hand(canvas, box, hand.cards)
