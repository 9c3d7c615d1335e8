"""Every hand face up: a round's result, and the review."""

from sixes_client.core.scenes import OpenHand, Result, Review, Scene, Table
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_cards import draw_columns, write_cards
from sixes_client.terminal.full_screen.draw_parts import draw_divider, draw_story, holdup_text
from sixes_client.terminal.full_screen.draw_table import SIGNS, draw_heading
from sixes_client.terminal.full_screen.layout import Layout
from sixes_client.text.language import _


def _layout(place: Layout, players: int) -> Layout:
    """The columns stay where they were, except in a small window. `seats` holds the headline."""
    whole = place.whole
    if place.size != "small":
        own = Box(whole.x, place.own.y, whole.width, players)
        return Layout(
            place.size,
            whole,
            Box(whole.x, whole.y + 2, whole.width, 3),
            place.felt,
            place.side,
            own,
        )
    felt = Box(whole.x, whole.y + 1, whole.width, 4)
    own = Box(whole.x, felt.bottom, whole.width, players)
    headline = Box(whole.x, own.bottom, whole.width, whole.bottom - 1 - own.bottom)
    return Layout("small", whole, headline, felt, headline, own)


def draw_result(canvas: Canvas, place: Layout, scene: Scene, table: Table, result: Result) -> None:
    place = _layout(place, len(result.hands))
    draw_heading(canvas, place, table)
    draw_columns(canvas, place, table.board)
    _hands(canvas, place, result.hands)
    aside, tone = (
        holdup_text(canvas, scene) or result.teaching,
        "warning" if scene.holdup else "accent",
    )
    if place.size == "small" and aside:
        canvas.paragraph(place.seats, aside, tone)
        return
    below = canvas.paragraph(place.seats, table.outcome, "accent")
    if table.deal_check:
        sign, role = SIGNS[table.deal_check.verdict]
        if below < place.seats.bottom:
            canvas.write(place.seats.x, below, f"{sign} {table.deal_check.text}", role)
        else:
            canvas.write(place.whole.x + place.whole.width * 2 // 3, place.whole.y, sign, role)
    if place.size != "small":
        draw_divider(canvas, place.side)
        if aside:
            canvas.paragraph(place.side, aside, tone)
        else:
            draw_story(canvas, place.side, reversed(scene.story))


def draw_review(canvas: Canvas, place: Layout, scene: Scene, review: Review) -> None:
    place = _layout(place, len(review.hands))
    box = place.whole
    x = box.x if place.size == "small" else canvas.write(box.x, box.y, _("Review"), "accent") + 2
    canvas.write(x, box.y, review.title, "faint")
    if scene.your_turn:  # The game goes on behind the review.
        canvas.write_right(box.right, box.y, f" {_('Your turn')} ", "accent chosen")
    else:
        canvas.write_right(box.right, box.y, f"● {review.board.pot}", "chips strong")
    draw_columns(canvas, place, review.board)
    _hands(canvas, place, review.hands)
    mistake = review.made > 0 and review.moves[review.made - 1].mistake
    role = "warning" if scene.remark or mistake else "strong"
    canvas.paragraph(place.seats, scene.remark or review.commentary, role)
    if place.size != "small":
        _moves(canvas, place.side, review)


def _moves(canvas: Canvas, side: Box, review: Review) -> None:
    draw_divider(canvas, side)
    latest, room = review.made - 1, side.width - 2
    first = max(0, min(latest - side.height // 2, len(review.moves) - side.height))
    for number, move in enumerate(review.moves[first : first + side.height], first):
        y = side.y + number - first
        role = "chosen" if number == latest else "text" if number < latest else "faint"
        canvas.write(side.x, y, "!" * move.mistake, "alarm")
        # A long name gives way, or the card would be what is cut off.
        spare = room - canvas.measure(move.text) + canvas.measure(move.name)
        text = move.text.replace(move.name, canvas.fit(move.name, max(4, spare)).rstrip(), 1)
        canvas.write(side.x + 2, y, text, role, room, theirs=True)


def _hands(canvas: Canvas, place: Layout, hands: list[OpenHand]) -> None:
    box, small = place.own, place.size == "small"
    longest = max(len(hand.cards) for hand in hands)
    widest = max(canvas.measure(hand.name) for hand in hands)
    widest = min(widest, max(6, box.width - 15 - 3 * longest))
    for y, hand in enumerate(hands, box.y):
        role = "chosen" if hand.moved_last else "strong"
        canvas.write(box.x, y, hand.name, role, widest, theirs=True)
        x, chips = box.x + widest + 1, hand.chips
        canvas.write(x, y, f"●{chips}" if small else f" ● {chips}", "chips" if chips else "alarm")
        x += 5 if small else 7
        if not small or longest <= 8:
            change = f"{hand.change:+}" if hand.change else ""
            canvas.write(x, y, change, "good strong" if hand.change > 0 else "faint")
            x += 4 if small else 5
        if hand.won:
            canvas.write(x, y, _("wins"), "accent")
        write_cards(canvas, x, y, hand.cards, box.right - x)
