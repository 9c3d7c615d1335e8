"""What is read from across a room: the game's name, or a table's code and its QR code."""

from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.terminal.full_screen.draw_cards import Face, draw_card
from sixes_client.text.qr_code import modules
from sixes_protocol.cards import SUITS

# Five rows of five dots, in base 32: the letters of codes, and of the game's three names.
_LETTERS = {
    "C": "fgggf", "D": "uhhhu", "E": "vgugv", "F": "vgugg", "H": "hhvhh", "I": "e444e",
    "J": "111he", "K": "hisih", "M": "hrlhh", "N": "hpljh", "O": "ehhhe", "P": "uhugg",
    "R": "uhuih", "S": "fge1u", "T": "v4444", "V": "hhha4", "W": "hhlrh", "X": "ha4ah",
    "Y": "ha444",
}  # fmt: skip
_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}
_BESIDE = 41  # An invitation's longest command needs this many columns.


def large(word: str, scale: int) -> list[str]:
    """Return a word in large letters, or no rows if one of its letters is missing.

    It has three rows at scale 1, and five at scale 2.
    """
    if not set(word) <= _LETTERS.keys():
        return []
    dots = ["0".join(f"{int(_LETTERS[each][row], 32):05b}" for each in word) for row in range(5)]
    rows = ["".join(dot * scale for dot in row) for row in dots for _ in range(scale)]
    rows[:0] = ["0" * len(rows[0])] * (len(rows) % 2)
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]


def draw_banner(canvas: Canvas, box: Box, word: str, *, with_cards: bool) -> None:
    canvas.stamp(box, _banner, (word, with_cards))


def _banner(canvas: Canvas, subject: tuple[str, bool]) -> None:
    (word, with_cards), box = subject, canvas.whole
    canvas.fill(box, "felt")
    tall = next(
        (each for each in (9, 7, 5) if each + 2 <= box.height and 17 * each <= box.width + 5), 3
    )
    card = (tall + 2 + 2 * (tall > 5), tall)
    cards = 4 * (card[0] + 1) + 3 if with_cards else 0
    scales = [n for n in (3, 2, 1) if 6 * n * len(word) + cards <= box.width - 2]
    scale = next((n for n in scales if (5 * n + 1) // 2 <= max(3, box.height - 2)), 0)
    # Even dots keep their shape when the halves of a cell cannot be drawn.
    rows = (
        large(word.upper(), scale)
        if scale and (scale % 2 == 0 or not canvas.notation.ascii)
        else []
    )
    rows = rows or [" ".join(word.upper())]
    x = box.centred(cards + canvas.measure(rows[0]), 1).x
    for number, suit in enumerate(SUITS if with_cards else ()):
        lift = number % 2 if box.height >= tall + 3 else 0
        y = box.centred(0, tall + (box.height >= tall + 3)).y + lift
        draw_card(canvas, Box(x + number * (card[0] + 1), y, *card), Face(f"6{suit}"))
    for y, row in enumerate(rows, box.centred(0, len(rows)).y):
        canvas.write(x + cards, y, row, "accent")


def draw_qr_code(canvas: Canvas, box: Box, link: str) -> int:
    """Draw the code at the top right of the box, if it fits. Return how many columns it took."""
    for border in () if canvas.notation.ascii else (4, 3, 2):
        side = len(modules(link, border))
        if side + _BESIDE < box.width and (height := (side + 1) // 2) <= box.height:
            canvas.stamp(Box(box.right - side, box.y, side, height), _qr_code, (link, border))
            return side + 1
    return 0


def _qr_code(canvas: Canvas, subject: tuple[str, int]) -> None:
    rows = [*modules(*subject), (False,) * canvas.width]
    for y in range(canvas.height):
        pairs = zip(rows[2 * y], rows[2 * y + 1], strict=True)
        canvas.write(0, y, "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in pairs), on="face")
