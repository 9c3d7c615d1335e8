"""A QR code in half blocks. Both its colours are ours, so the terminal's do not matter."""

from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.text.qr_code import modules

_BESIDE = 41  # An invitation's longest command needs this many columns.


def draw_qr_code(canvas: Canvas, box: Box, link: str) -> int:
    """Draw the code at the top right of the box, if it fits. Return how many columns it took."""
    for border in () if canvas.notation.ascii else (4, 3, 2):
        side = len(modules(link, border))
        if side + _BESIDE < box.width and (height := (side + 1) // 2) <= box.height:
            canvas.stamp(Box(box.right - side, box.y, side, height), _draw, (link, border))
            return side + 1
    return 0


def _draw(canvas: Canvas, subject: tuple[str, int]) -> None:
    rows = [*modules(*subject), (False,) * canvas.width]
    for y in range(canvas.height):
        pairs = zip(rows[2 * y], rows[2 * y + 1], strict=True)
        canvas.write(0, y, "".join(" ▀▄█"[top + 2 * bottom] for top, bottom in pairs), on="face")
