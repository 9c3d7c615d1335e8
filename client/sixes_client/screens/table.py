"""Drawing the table during a round."""

from collections.abc import Callable

from sixes_client.language import _
from sixes_client.play import situation, words
from sixes_client.play.fairness import verdict_in_words
from sixes_client.play.session import Session
from sixes_client.screens.canvas import Box, Canvas
from sixes_client.screens.cards import draw_columns, draw_hand
from sixes_client.screens.layout import Layout
from sixes_client.screens.parts import draw_divider, draw_message, draw_story
from sixes_protocol.cards import Card
from sixes_protocol.view import View

MOTION_SECONDS, _FRAMES = 0.5, 6
_HURRY = 15  # seconds left at which everyone sees another player's clock

Spot = tuple[int, int]


def draw_table(
    canvas: Canvas,
    place: Layout,
    session: Session,
    view: View,
    chosen: Card | None,
    play: Callable[[Card], None],
) -> dict[int | None, Spot]:
    """Returns where each seat's chips are, and under None the pot."""
    spots = {None: draw_heading(canvas, place, session, view), **_seats(canvas, place, view)}
    draw_columns(canvas, place, view.game)
    mine = session.turn.mine and view is session.view
    draw_hand(canvas, place, view.hand, view.playable if mine else [], chosen, play)
    if own := _own_line(canvas, place, session, view):
        spots[view.seat] = own
    _side(canvas, place, session, view)
    return spots


def draw_heading(canvas: Canvas, place: Layout, session: Session, view: View) -> Spot:
    box, game, small = place.whole, view.game, place.size == "small"
    round = _(
        "round {n}", n=f"{game.round}/{view.rules.rounds}" if view.rules.rounds else game.round
    )
    code = view.code if small else _("table {code}", code=view.code)
    company = len(view.status.spectators) + sum(not each.bot for each in view.sitters if each) > 1
    parts = (
        [_("lesson")] if view.lesson else [code, round] if company or not view.private else [round]
    )
    if session.return_code and small:
        parts[:-1] = [session.return_code]
    elif session.return_code:
        canvas.write(
            box.x, box.y + 1, _("code to come back: {code}", code=session.return_code), "faint"
        )
    x = box.x if small else canvas.write(box.x, box.y, _("Sixes"), "accent")
    x = canvas.write(x, box.y, " · ".join(parts if small else ["", *parts]), "faint")
    heap = "●" * max(1, min(game.pot, 1 if small else 8)) if game.pot else ""
    left = canvas.write_right(box.right, box.y, f"{heap} {game.pot}".strip(), "chips strong")
    canvas.write_right(left - 1, box.y, _("pot"), "chips")
    if (verdict := session.auditor.verdict) and not view.round_over:
        sign, role = SIGNS[verdict]
        said = f"{sign} {verdict_in_words(verdict)}"
        canvas.write(x + 2, box.y, said if x + canvas.measure(said) + 9 < left else sign, role)
    return left, box.y


SIGNS = {"verified": ("✓", "good"), "unverified": ("?", "faint"), "failed": ("✗", "alarm")}


def _seats(canvas: Canvas, place: Layout, view: View) -> dict[int | None, Spot]:
    players, box = view.rules.players, place.seats
    if view.seat is None:
        order = list(range(players))
    else:  # in the order of play, from the player's left
        order = [(view.seat + step) % players for step in range(1, players)]
    spots: dict[int | None, Spot] = {}
    for number, seat in enumerate(order):
        if place.size == "small":
            width = (box.width + 1) // 2
            spots[seat] = _small_seat(
                canvas,
                Box(box.x + number % 2 * width, box.y + number // 2, width - 1, 1),
                view,
                seat,
            )
        else:
            width = min(26, (box.width + 1) // len(order))
            spots[seat] = _seat(
                canvas, Box(box.x + number * width, box.y, width - 1, 3), view, seat
            )
    return spots


def _name(canvas: Canvas, x: int, y: int, room: int, view: View, seat: int) -> int:
    if view.turn and view.turn.seat == seat:
        return canvas.write(x, y, f"▶ {view.name(seat)} ", "chosen", room, theirs=True)
    return canvas.write(x, y, view.name(seat), "strong", room, theirs=True)


def _chips(canvas: Canvas, x: int, y: int, chips: int, gap: str = " ") -> int:
    return canvas.write(x, y, f"●{gap}{chips}", "alarm" if chips <= 1 else "chips")


def _seat(canvas: Canvas, box: Box, view: View, seat: int) -> Spot:
    _name(canvas, box.x, box.y, box.width, view, seat)
    held = view.game.cards[seat]
    backs = "▮" * min(held, max(1, min(8, box.width - 10)))
    x = canvas.write(box.x, box.y + 1, f"{backs} {held}".strip(), "alarm" if held == 1 else "text")
    _chips(canvas, x + 2, box.y + 1, view.game.chips[seat])
    tags = words.tags(view, seat)
    for joint in (" · ", " "):
        if canvas.measure(joint.join(tags)) <= box.width:
            break
    canvas.write(box.x, box.y + 2, joint.join(tags), "faint", box.width, theirs=True)
    return x + 2, box.y + 1


def _small_seat(canvas: Canvas, box: Box, view: View, seat: int) -> Spot:
    held, chips = view.game.cards[seat], view.game.chips[seat]
    sitter = view.sitters[seat]
    gone = sitter is not None and (sitter.away or seat in view.status.offline)
    signs = "*" * (seat == view.game.dealer) + "z" * gone
    x = _name(canvas, box.x, box.y, box.width - 9 - len(signs), view, seat)
    canvas.write(x, box.y, signs, "accent")
    canvas.write(box.right - 8, box.y, f"▮{held}", "alarm" if held == 1 else "text")
    _chips(canvas, box.right - 4, box.y, chips, gap="")
    return box.right - 4, box.y


def _own_line(canvas: Canvas, place: Layout, session: Session, view: View) -> Spot | None:
    box, small = place.own, place.size == "small"
    left = canvas.write_right(box.right, box.y, *_prompt(canvas, session, view, small))
    if view.seat is None:
        canvas.paragraph(Box(box.x, box.y + 1, box.width, 2), situation.role(session), "faint")
        return None
    dealer = view.game.dealer == view.seat
    notes = (
        ("*" if dealer else "")
        if small
        else "".join(f" · {tag}" for tag in words.tags(view, view.seat))
    )
    room = left - box.x - 8 - canvas.measure(notes)
    x = canvas.write(box.x, box.y, view.name(view.seat), "strong", room, theirs=True)
    x = canvas.write(x, box.y, notes, "accent" if small else "faint") + 2 - small
    _chips(canvas, x, box.y, view.game.chips[view.seat])
    return x, box.y


def _prompt(canvas: Canvas, session: Session, view: View, small: bool) -> tuple[str, str]:
    if view.turn is None or view is not session.view or view.status.paused:
        return "", "text"
    left, sitter = session.turn.seconds_left(), view.sitters[view.turn.seat]
    clock = ""
    if left is not None and sitter and not sitter.bot and not sitter.away:
        shown = view.my_turn or left <= _HURRY
        clock = f" · {words.seconds(left)}" if shown else ""
        if left:
            canvas.stale_in(session.turn.next_second() + (0 if shown else left - _HURRY - 1))
    if view.my_turn:
        urgent = clock and (left or 0) <= 10
        return f" {_('Your turn')}{clock} ", "alarm" if urgent else "accent chosen"
    waiting = "" if small else _("{name}'s turn", name=view.name(view.turn.seat))
    return (waiting + clock).removeprefix(" · "), "faint"


def _side(canvas: Canvas, place: Layout, session: Session, view: View) -> None:
    side, lines = place.side, reversed(session.story.lines)
    teaching = session.turn.teaching if view.lesson else ""
    message, role = message_for(canvas, session, view)
    if place.size == "small":
        taken = draw_message(canvas, side, message or teaching, role if message else "accent")
        if taken < side.height:
            draw_story(canvas, Box(side.x, side.y, side.width, side.height - taken), lines)
        return
    draw_divider(canvas, side)
    top = canvas.paragraph(side, teaching, "accent") + bool(teaching)
    if top < side.bottom:
        draw_story(canvas, Box(side.x, top, side.width, side.bottom - top), lines)


def message_for(canvas: Canvas, session: Session, view: View) -> tuple[str, str]:
    if holdup := situation.holdup(session, countdown=True):
        if session.link == "down":
            canvas.stale_in(1)
        return holdup, "alarm" if session.auditor.caught and session.link == "up" else "warning"
    if session.remark:
        return session.remark, "warning"
    if view is not session.view or view.round_over:
        return words.round_won(view), "accent"
    if session.turn.mine and not view.playable and not view.lesson:
        return words.forced_pass(view), "warning"
    return "", "text"


def draw_chips_in_flight(
    canvas: Canvas, session: Session, view: View, spots: dict[int | None, Spot]
) -> None:
    gone = (canvas.now - session.moved_at) / MOTION_SECONDS
    if not view.game.moves or not 0 <= gone < 1:
        return
    last = view.game.moves[-1]
    if last.paid:
        start, end, chips = spots[last.seat], spots[None], 1
    elif view.round_over and view.round_over.pot:
        start, end, chips = spots[None], spots[last.seat], min(5, view.round_over.pot)
    else:
        return
    x, y = (round(a + (b - a) * gone) for a, b in zip(start, end, strict=True))
    canvas.write(min(x, canvas.width - chips), y, "●" * chips, "chips strong")
    canvas.stale_in(MOTION_SECONDS / _FRAMES)
