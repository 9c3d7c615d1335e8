"""Every hand face up: a round's result, and the review."""

from sixes_client.language import _
from sixes_client.play import coach, situation, words
from sixes_client.play.fairness import verdict_in_words
from sixes_client.play.review import Review
from sixes_client.play.session import Session
from sixes_client.screens.canvas import Box, Canvas
from sixes_client.screens.cards import draw_columns, write_cards
from sixes_client.screens.layout import Layout
from sixes_client.screens.parts import draw_divider, draw_story
from sixes_client.screens.table import SIGNS, draw_heading
from sixes_protocol.cards import Card
from sixes_protocol.face_up import FaceUp
from sixes_protocol.view import View


def face_up_layout(place: Layout, players: int) -> Layout:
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


def draw_result(canvas: Canvas, place: Layout, session: Session, view: View) -> None:
    draw_heading(canvas, place, session, view)
    draw_columns(canvas, place, view.game)
    players, small = view.rules.players, place.size == "small"
    hands = view.round_over.hands if view.round_over else [[]] * players
    history = [[view.rules.chips] * players, *view.history]
    before = history[-2] if view.round_over and len(history) > 1 else history[-1]
    _hands(canvas, place, view.game, [view.name(seat) for seat in range(players)], hands, before)
    holdup = situation.holdup(session, countdown=False)
    if small and (holdup or view.lesson):
        canvas.paragraph(
            place.seats, holdup or coach.lesson(view), "warning" if holdup else "accent"
        )
        return
    below = canvas.paragraph(place.seats, words.round_won(view), "accent")
    if verdict := session.auditor.verdict:
        sign, role = SIGNS[verdict]
        if below < place.seats.bottom:
            canvas.write(place.seats.x, below, f"{sign} {verdict_in_words(verdict)}", role)
        else:
            canvas.write(place.whole.x + place.whole.width * 2 // 3, place.whole.y, sign, role)
    if not small:
        draw_divider(canvas, place.side)
        if holdup or view.lesson:
            canvas.paragraph(
                place.side, holdup or coach.lesson(view), "warning" if holdup else "accent"
            )
        else:
            draw_story(canvas, place.side, reversed(session.story.lines))


def draw_review(
    canvas: Canvas, place: Layout, review: Review, remark: str, waited_for: bool
) -> None:
    box, step = place.whole, review.step
    x = box.x if place.size == "small" else canvas.write(box.x, box.y, _("Review"), "accent") + 2
    canvas.write(x, box.y, review.title(), "faint")
    if waited_for:  # The game goes on behind the review.
        canvas.write_right(box.right, box.y, f" {_('Your turn')} ", "accent chosen")
    else:
        canvas.write_right(box.right, box.y, f"● {step.game.pot}", "chips strong")
    draw_columns(canvas, place, step.game)
    _hands(canvas, place, step.game, review.names, step.hands, review.steps[0].game.chips)
    role = "warning" if remark or review.at in review.mistakes else "strong"
    canvas.paragraph(place.seats, remark or review.commentary(), role)
    if place.size != "small":
        _moves(canvas, place.side, review)


def _moves(canvas: Canvas, side: Box, review: Review) -> None:
    draw_divider(canvas, side)
    first = max(1, min(review.at - side.height // 2, len(review.steps) - side.height))
    for y, step in zip(range(side.y, side.bottom), range(first, len(review.steps)), strict=False):
        role = "chosen" if step == review.at else "text" if step < review.at else "faint"
        canvas.write(side.x, y, "!" * (step in review.mistakes), "alarm")
        room = side.width - 2
        # A long name gives way, or the card would be what is cut off.
        spare = room - canvas.measure(review.move_in_words(step, name_cells=0))
        canvas.write(
            side.x + 2, y, review.move_in_words(step, max(4, spare)), role, room, theirs=True
        )


def _hands(
    canvas: Canvas,
    place: Layout,
    game: FaceUp,
    names: list[str],
    hands: list[list[Card]],
    before: list[int],
) -> None:
    box, small = place.own, place.size == "small"
    longest = max(map(len, hands))
    widest = min(max(map(canvas.measure, names)), max(6, box.width - 15 - 3 * longest))
    for seat, (name, hand) in enumerate(zip(names, hands, strict=True)):
        y, won = box.y + seat, seat == game.round_winner
        moved = bool(game.moves) and seat == game.moves[-1].seat
        canvas.write(box.x, y, name, "chosen" if moved else "strong", widest, theirs=True)
        x = box.x + widest + 1
        chips = game.chips[seat]
        canvas.write(x, y, f"●{chips}" if small else f" ● {chips}", "chips" if chips else "alarm")
        x += 5 if small else 7
        if not small or longest <= 8:
            change = chips - before[seat]
            canvas.write(
                x, y, f"{change:+}" if change else "", "good strong" if change > 0 else "faint"
            )
            x += 4 if small else 5
        if won:
            canvas.write(x, y, _("wins"), "accent")
        write_cards(canvas, x, y, hand, box.right - x)
