"""Play a real game in a terminal, and draw the README's picture and recording from it.

python -m tools.recording        (needs the `test` extra and the DejaVu fonts)
"""

import os
import select
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.harness.manual import ROOT
from tests.harness.processes import Processes

WIDE, TALL = 10, 20
PICTURE, FILM = (120, 40), (80, 24)


def picture(rows):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 16.6) for face in ("", "-Bold")]
    image = Image.new("RGB", (len(rows[0]) * WIDE, len(rows) * TALL))
    pen = ImageDraw.Draw(image)
    cells = [(x * WIDE, y * TALL, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    for left, top, cell in cells:
        pen.rectangle((left, top, left + WIDE, top + TALL), colour(cell.bg))
    for left, top, cell in cells:
        is_line = "─" <= cell.data <= "╿"
        pen.text((left, top), cell.data, colour(cell.fg), fonts[cell.bold and not is_line])
    return image


def colour(name):
    return "black" if name == "default" else f"#{name}"


def record(game):
    """Yield each screen with its text and time, and take the hint whenever there is a choice."""
    pressed, columns, lines = 0.0, game.screen.columns, game.screen.lines
    while "Rematch" not in game.text:
        if select.select([game.child], [], [], 0.9)[0]:
            while select.select([game.child], [], [], 0.02)[0]:
                game.read()
            rows = [[game.screen.buffer[y][x] for x in range(columns)] for y in range(lines)]
            yield rows, game.text, time.monotonic()
        elif "Enter play" in game.text and time.monotonic() > pressed + 0.8:
            choosing = "←→ choose " in game.text and "Play the" not in game.text
            game.keys("\t" if choosing else "\r")
            pressed = time.monotonic() + choosing
        elif "Enter go on" in game.text and time.monotonic() > pressed + 4:
            game.keys("\r")
            pressed = time.monotonic()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Processes(Path(home)) as processes:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, LANG="C.UTF-8")
        words = ["solo", "--name", "Ana", "--pace", "0.4", "--rounds", "1"]
        large, small = (
            list(record(processes.sixes(*words, size=size, TERM="xterm", COLORTERM="truecolor")))
            for size in (PICTURE, FILM)
        )
    hints = [rows for rows, text, _ in large if "Play the" in text]
    picture(hints[len(hints) * 2 // 3]).save(ROOT / "docs/table.png")
    screens, texts, times = zip(*small, strict=True)
    first = next(number for number, text in enumerate(texts) if "pot" in text)
    frames = [picture(each) for each in screens[first:]]
    sheet = Image.new("RGB", (frames[0].width, 3 * frames[0].height))
    for place, frame in enumerate((frames[len(frames) // 3], frames[-2], frames[-1])):
        sheet.paste(frame, (0, place * frame.height))
    palette = sheet.quantize(63, Image.Quantize.FASTOCTREE)
    frames = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]
    lasts = [1000 * (b - a) for a, b in zip(times[first:], times[first + 1 :], strict=False)]
    options = {"append_images": frames[1:], "duration": [*lasts, 5000], "loop": 0}
    frames[0].save(ROOT / "docs/game.gif", save_all=True, **options)
