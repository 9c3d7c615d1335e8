"""Reading a QR code as a camera would: from a picture."""

from io import BytesIO

import zxingcpp
from PIL import Image, ImageDraw

_WIDTH, _HEIGHT = 8, 16


def scanned(picture):
    if isinstance(picture, bytes):
        picture = Image.open(BytesIO(picture))
    return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]


def picture_of(terminal, paper):
    """Its colours and its blocks. Any other character is a blot."""
    screen = terminal.screen
    picture = Image.new("RGB", (screen.columns * _WIDTH, screen.lines * _HEIGHT))
    pen, ink = ImageDraw.Draw(picture), "black" if paper == "white" else "white"
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], x * _WIDTH, y * _HEIGHT
            behind = paper if cell.bg == "default" else f"#{cell.bg}"
            pen.rectangle((left, top, left + _WIDTH, top + _HEIGHT), behind)
            if cell.data != " ":
                begin, end = {"▀": (0, 8), "▄": (8, 16), "█": (0, 16)}.get(cell.data, (5, 12))
                inked = ink if cell.fg == "default" else f"#{cell.fg}"
                pen.rectangle((left, top + begin, left + _WIDTH - 1, top + end - 1), inked)
    return picture
