"""Drawing the table: during a round, with what is in flight, or standing still for a puzzle."""

from dataclasses import dataclass
from functools import partial
from math import ceil

from msgspec.structs import replace

from sixes_client.core.scenes import Puzzle, Scene, Seat, Table
from sixes_client.terminal import wording
from sixes_client.terminal.full_screen import draw_cards, draw_parts
from sixes_client.terminal.full_screen.canvas import Box, Canvas, stamp
from sixes_client.terminal.full_screen.draw_cards import draw_card
from sixes_client.terminal.full_screen.layout import Layout, grid_in, layout
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol.cards import SUITS, Card, suit_of

DEAL_SECONDS = 0.7
CARD_SECONDS = 0.24
CHIP_SECONDS = 0.5
_FRAME_SECONDS = 0.06
SIGNS = {"verified": ("✓", "good"), "unverified": ("?", "faint"), "failed": ("✗", "danger")}
_HURRY = 15  # With this many seconds left, everyone sees another player's clock.
_URGENT = 10


@dataclass
class Motion:
    """Things in flight. Each is drawn from the time alone, so nothing waits for one to land."""

    canvas: Canvas
    place: Layout
    table: Table
    on: bool

    def _gone(self, since: float | None, seconds: float) -> float | None:
        """Return how much of a card's flight has passed, or None unless it is under way."""
        if not self.on or since is None or not 0 <= self.canvas.now - since < seconds:
            return None
        self.canvas.stale_in(_FRAME_SECONDS)
        return (self.canvas.now - since) / seconds

    def _dealing(self) -> float | None:
        # Someone who must move is shown their whole hand at once.
        waiting = not (self.table.playable or self.table.forced_pass or self.canvas.small)
        return self._gone(self.table.dealt_at, DEAL_SECONDS) if waiting else None

    def cards_dealt(self) -> int:
        gone = self._dealing()
        held = len(self.table.hand)
        return held if gone is None else int(gone * held)

    def card_in_flight(self) -> Card | None:
        move = self.table.last_move
        if move is None or self.canvas.small or self._gone(move.at, CARD_SECONDS) is None:
            return None
        return move.card

    def draw(self) -> None:
        canvas = self.canvas
        grid = self.place.grid
        size = grid.width, grid.height
        move = self.table.last_move
        if (gone := self._dealing()) is not None:
            for seat in range(len(self.table.seats)):
                box = self._between(grid.box, self._seat(seat), gone * 3 % 1, *size)
                canvas.fill(box, "back")
                for y in range(box.y, box.bottom):
                    canvas.write(box.x, y, "░" * box.width, "faint", theirs=True)
        if move is None:
            return
        if card := self.card_in_flight():
            column = SUITS.index(suit_of(card))
            end = grid.place(column, self.table.board.columns[column].cards.index(card))
            gone = 0.25 + 0.75 * (self._gone(move.at, CARD_SECONDS) or 0)
            box = self._between(self._seat(move.seat), end, gone, *size)
            draw_card(canvas, box, card, "marked")
        chips = min(5, move.paid or move.won)
        gone = self._gone(move.at + CARD_SECONDS * bool(move.won), CHIP_SECONDS) if chips else None
        if gone is not None:
            ends = self._seat(move.seat), self.place.pot
            box = self._between(*(ends[::-1] if move.won else ends), gone, chips + 2, 1)
            canvas.write(box.x, box.y, f" {'●' * chips} ", "strong", on="call")

    def _seat(self, seat: int) -> Box:
        if seat == self.table.you:
            return self.place.hand
        return self.place.panels[self.table.others.index(seat)]

    def _between(self, start: Box, end: Box, gone: float, width: int, height: int) -> Box:
        a = start.centred(width, height)
        b = end.centred(width, height)
        x, y = round(a.x + (b.x - a.x) * gone), round(a.y + (b.y - a.y) * gone)
        return Box(max(0, min(x, self.canvas.width - width)), max(0, y), width, height)


def _layout(canvas: Canvas, table: Table) -> Layout:
    ranks = len(table.board.columns[0].cards)
    return layout(canvas.whole, ranks, len(table.others), small=canvas.small)


def draw_table(canvas: Canvas, scene: Scene, table: Table, chosen: Card | None) -> None:
    place = _layout(canvas, table)
    motion = Motion(canvas, place, table, scene.style.motion)
    draw_heading(canvas, table)
    canvas.fill(place.felt, "felt")
    rail = place.hand.height if canvas.small else canvas.height - 1 - place.hand.y
    canvas.fill(Box(0, place.hand.y, canvas.width, rail), "rail")
    draw_cards.draw_columns(canvas, place.grid, table.board, table.fitting, motion.card_in_flight())
    for number, box in zip(table.others, place.panels, strict=True):
        to_move = table.turn is not None and table.turn.seat == number
        _panel(canvas, box, table.seats[number], to_move)
    if table.return_code and canvas.small and len(table.others) < 6:  # It takes the last panel.
        way_back = _("back: {code}", code=table.return_code)
        canvas.write(place.panels[1].x, place.panels[0].y + 2, way_back, "faint")
    _pot(canvas, place.pot, table.board.pot)
    _turn_bar(canvas, canvas.whole.row(place.hand.y - 1), table)
    places = draw_cards.hand_places(place.hand, place.card, len(table.hand))
    draw_cards.draw_hand(canvas, places[: motion.cards_dealt()], table, chosen)
    canvas.paragraph(place.hand.below(place.hand.y + (not canvas.small)), table.role, "faint")
    _words(canvas, place, scene, table)
    motion.draw()


def draw_heading(canvas: Canvas, table: Table) -> None:
    small = canvas.small
    code = table.code if small else _("table {code}", code=table.code)
    parts = [table.round] if table.private else [code, table.round]
    x = 0 if small else canvas.write(1, 0, _("Sixes"), "accent")
    x = canvas.write(x, 0, " · ".join(parts if small else ["", *parts]), "faint")
    right = canvas.width - 1
    if table.return_code and not small:
        right = canvas.write_right(right, 0, _("back: {code}", code=table.return_code), "faint") - 2
    if table.deal_check and not table.outcome:
        sign, role = SIGNS[table.deal_check.verdict]
        said = f"{sign} {table.deal_check.text}"
        if small or x + canvas.measure(said) >= right:
            canvas.write(x + 1, 0, sign, role)
        else:
            canvas.write_right(right, 0, said, role)


def _words(canvas: Canvas, place: Layout, scene: Scene, table: Table) -> None:
    """Draw the lesson, the log, and a message that takes what room it needs."""
    log = place.log
    message, role = _message(canvas, scene, table)
    teaching = wording.teaching(table)
    if canvas.small:
        role = role if message else "accent"
        log = draw_parts.draw_message(canvas, log, message or teaching, role)
    elif teaching:
        log = log.below(canvas.paragraph(log, teaching, "accent") + 1)
    if log.height > 0:
        draw_parts.draw_log(canvas, log, scene.newest_first)
    if canvas.small or not message:
        return
    row = Box(1, place.hand.bottom, max(place.hand.width, canvas.measure(message)), 1)
    if row.bottom < canvas.height and row.right < canvas.width:
        canvas.write_centred(row, message, role)
    else:
        draw_parts.draw_message(canvas, place.log, message, role)


def _message(canvas: Canvas, scene: Scene, table: Table) -> tuple[str, str]:
    if scene.holdup or scene.status_message:
        return draw_parts.message(canvas, scene)
    if table.outcome:
        return table.outcome, "accent"
    return "" if table.teaching else table.forced_pass, "warning"


def draw_puzzle(
    canvas: Canvas, scene: Scene, puzzle: Puzzle, chosen: Card | None, scroll: draw_parts.Scroll
) -> None:
    table = puzzle.table
    place = _layout(canvas, table)
    # Any holdup but one of the link is about the table behind.
    is_link = scene.holdup and (scene.holdup.retry_at or scene.holdup.waiting)
    still = replace(scene, log=puzzle.log, unsent=(), holdup=scene.holdup if is_link else None)
    margin = int(not canvas.small)
    lines = canvas.wrap(puzzle.answer, canvas.width - 2 * margin)
    if len(lines) < place.grid.box.y:  # It can lie over the other players.
        draw_table(canvas, still, table, table.hinted or chosen)
        at_the_top = (panel.height for panel in place.panels if panel.y == 1)
        box = Box(0, 1, canvas.width, max(len(lines), 3, *at_the_top))
    else:
        box = _cards_alone(canvas, place, table, len(lines))
        box = draw_parts.draw_message(canvas, box, *draw_parts.message(canvas, still))
    if puzzle.answer:
        canvas.fill(box, "panel")
    role = "good" if puzzle.is_right else "warning"
    rows = [partial(canvas.write, margin, text=line, role=role) for line in lines]
    scroll.draw(canvas, box.inset(margin), rows)


def _cards_alone(canvas: Canvas, place: Layout, table: Table, rows: int) -> Box:
    """Draw only the board and the hand. Return the room below, which is `rows` if it can be."""
    spare = canvas.height - 2 - place.hand.height - rows
    felt = Box(0, 1, canvas.width, max(4, min(place.felt.height, spare)))
    grid = grid_in(felt, len(table.board.columns[0].cards))
    hand = Box(0, felt.bottom, canvas.width, place.hand.height)
    places = draw_cards.hand_places(hand, place.card, len(table.hand))
    draw_heading(canvas, table)
    canvas.fill(felt, "felt")
    canvas.fill(hand._replace(height=places[-1].bottom - hand.y), "rail")
    draw_cards.draw_columns(canvas, grid, table.board, table.fitting)
    draw_cards.draw_hand(canvas, places, table, table.hinted)
    return canvas.whole.shorter(1).below(places[-1].bottom)


def _name(canvas: Canvas, row: Box, room: int, seat: Seat, to_move: bool) -> int:
    name = f"▶ {seat.name}" if to_move else seat.name
    return canvas.write(row.x, row.y, name, "strong", room, theirs=True)


def _chips(canvas: Canvas, right: int, y: int, chips: int, gap: str = " ") -> int:
    return canvas.write_right(right, y, f"●{gap}{chips}", "danger" if chips <= 1 else "accent")


@stamp
def _panel(canvas: Canvas, seat: Seat, to_move: bool) -> None:
    canvas.fill(canvas.whole, "call" if to_move else "panel")
    if canvas.height == 1:
        _on_one_row(canvas, canvas.whole, seat, to_move)
        return
    box = canvas.whole.centred(canvas.width - 2 * (canvas.width > 14), 3)
    left = _chips(canvas, box.right, box.y, seat.chips, " " if box.width > 14 else "")
    _name(canvas, box, left - box.x - 1, seat, to_move)
    x = canvas.write(box.x, box.y + 1, "▮" * min(seat.cards, box.width - 3, 18), "chat")
    role = "danger" if seat.cards == 1 else "text"
    x = canvas.write(x + bool(seat.cards), box.y + 1, str(seat.cards), role)
    # That someone is missing matters more than what a bot did for them.
    tags = sorted(seat.tags, key=lambda tag: seat.dealer and tag == seat.tags[0])
    action = tags.pop(0) if seat.absent and tags else seat.last_action
    if seat.passed and not seat.absent and canvas.measure(action) > box.width:
        action = _("passed")
    role = "warning" if seat.passed or seat.absent else "faint"
    end = canvas.write(box.x, box.y + 2, action, role, box.width, theirs=True)
    free = {box.y + 1: [x, box.right], box.y + 2: [end, box.right]}
    for tag in tags:
        for y, span in free.items():
            if span[0] + canvas.measure(tag) < span[1]:
                span[1] = canvas.write_right(span[1], y, tag, "faint") - 1
                break


def _on_one_row(canvas: Canvas, box: Box, seat: Seat, to_move: bool) -> None:
    right = box.right - 4 - (seat.chips > 99)
    _chips(canvas, box.right, 0, seat.chips, "")
    right = canvas.write_right(right, 0, f"▮{seat.cards}", "danger" if seat.cards == 1 else "chat")
    if box.width >= 34:
        right = canvas.write_right(right - 1, 0, canvas.shorten(seat.last_action, 16), "faint")
    signs = "*" if seat.dealer else ""
    if seat.absent:
        signs += " z"  # The space keeps it from ending the name.
    canvas.write(_name(canvas, box, right - 1 - len(signs), seat, to_move), 0, signs, "accent")


def _pot(canvas: Canvas, box: Box, pot: int) -> None:
    label = _("pot")
    count = str(pot)
    if box.height > 1:
        canvas.write_centred(box.row(0), " ".join("●" * min(pot, box.width // 2)) or "○", "accent")
        canvas.write_centred(box.row(1), f"{label} {count}", "strong")
        return
    heap = "●" * min(pot, 1 if canvas.small else box.width - canvas.measure(label) - 5)
    text = f"{heap} {count}".strip()
    x = box.right - canvas.measure(f"{label} {text}") if canvas.small else box.x
    canvas.write(canvas.write(x, box.y, label, "faint") + 1, box.y, text, "accent")


def _turn_bar(canvas: Canvas, box: Box, table: Table) -> None:
    """Draw whose turn it is. The whole width of the window lights up for the player's own."""
    turn = table.turn if table.turn and not table.turn.paused else None
    mine = turn is not None and turn.seat == table.you
    left = _seconds_left(canvas, table)
    urgent = mine and left is not None and left <= _URGENT
    canvas.fill(box, "alarm" if urgent else "call" if mine else "panel")
    box = box.inset(not canvas.small)
    clock = "" if left is None else f" · {phrases.seconds(left)}"
    x = box.x
    if mine:
        x = canvas.write(x, box.y, f"▶ {_('Your turn')}{clock}", "strong")
    elif turn:
        name = canvas.shorten(table.seats[turn.seat].name, box.width // 4)
        whose = _("{name}'s turn", name=name)
        x = canvas.write(x, box.y, whose + clock, "faint", box.width * 3 // 5, theirs=True)
    right = box.right
    if table.you is not None:
        right = _own_seat(canvas, Box(x + 1, box.y, right - x - 1, 1), table.seats[table.you])
    if turn and left is not None and (room := right - x - 4) >= 6:
        run = min(room, ceil(room * left / max(1.0, turn.seconds)))
        canvas.write(x + 2, box.y, "━" * run + "·" * (room - run), "accent")


def _own_seat(canvas: Canvas, box: Box, seat: Seat) -> int:
    """Draw the player's own seat at the right of the box. Return the column where it starts."""
    right = _chips(canvas, box.right, box.y, seat.chips) - 1
    star = "*" if seat.dealer else ""
    notes = star if canvas.small else "".join(f" · {tag}" for tag in seat.tags)
    right = canvas.write_right(right - (not canvas.small), box.y, notes, "faint")
    room = min(canvas.measure(seat.name), right - box.x, canvas.width // 5)
    canvas.write(right - room, box.y, seat.name, "strong", room, theirs=True)
    return right - room


def _seconds_left(canvas: Canvas, table: Table) -> int | None:
    """Return the seconds on the clock, or None while it is not to be shown."""
    if (turn := table.turn) is None or turn.ends_at is None:
        return None
    left = max(0, ceil(turn.ends_at - canvas.now))
    shown = turn.seat == table.you or left <= _HURRY
    if left:
        unseen = 0 if shown else left - _HURRY - 1
        canvas.stale_in((turn.ends_at - canvas.now) % 1 + 0.01 + unseen)
    return left if shown else None
