"""Play a real game in a terminal, and draw the README's picture and recording from it.

python -m tools.recording        (needs the `tools` extra and the DejaVu fonts)
"""

import os
import select
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.harness.manual import ROOT
from tests.harness.processes import Processes

PAPER, INK = "#16181d", "#e4e4e4"
WIDE, TALL, MARGIN = 10, 19, 12


def picture(rows):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 16.6) for face in ("", "-Bold")]
    image = Image.new("RGB", (80 * WIDE + 2 * MARGIN, 24 * TALL + 2 * MARGIN), PAPER)
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            left, top = MARGIN + x * WIDE, MARGIN + y * TALL
            ink = INK if cell.fg == "default" else f"#{cell.fg}"
            if cell.reverse:
                pen.rectangle((left, top, left + WIDE - 1, top + TALL - 1), ink)
            is_line = "─" <= cell.data <= "╿"
            font = fonts[cell.bold and not is_line]
            pen.text((left, top), cell.data, PAPER if cell.reverse else ink, font)
    return image


def record(game):
    """Yields each screen with its text and time. Takes the hint whenever there is a choice."""
    pressed = 0.0
    while "Rematch" not in game.text:
        if select.select([game.child], [], [], 0.9)[0]:
            while select.select([game.child], [], [], 0.02)[0]:
                game.read()
            rows = [[game.screen.buffer[y][x] for x in range(80)] for y in range(24)]
            yield rows, game.text, time.monotonic()
        elif "Enter play" in game.text and time.monotonic() > pressed + 0.8:
            choosing = "←→" in game.text and "Play the" not in game.text
            game.keys("\t" if choosing else "\r")
            pressed = time.monotonic() + choosing


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Processes(Path(home)) as processes:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, LANG="C.UTF-8")
        words = ["solo", "--name", "Ana", "--pace", "0.4", "--rounds", "1"]
        screens, texts, times = zip(*record(processes.sixes(*words, TERM="xterm")), strict=True)
    first = next(number for number, text in enumerate(texts) if "pot" in text)
    hints = [number for number, text in enumerate(texts) if "Play the" in text]
    picture(screens[hints[len(hints) // 2]]).save(ROOT / "docs/table.png")
    frames = [picture(each) for each in screens[first:]]
    sheet = Image.new("RGB", (frames[0].width, 3 * frames[0].height))
    for place, frame in enumerate((frames[len(frames) // 3], frames[-2], frames[-1])):
        sheet.paste(frame, (0, place * frame.height))
    palette = sheet.quantize(63, Image.Quantize.FASTOCTREE)
    frames = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]
    lasts = [1000 * (b - a) for a, b in zip(times[first:], times[first + 1 :], strict=False)]
    options = {"append_images": frames[1:], "duration": [*lasts, 5000], "loop": 0}
    frames[0].save(ROOT / "docs/game.gif", save_all=True, **options)
