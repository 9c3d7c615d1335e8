"""A podium where there is room, and everyone's chips round by round."""

from sixes_client.core.scenes import Finisher, Podium
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.text.language import _

# The headline and the steps take this many rows.
LEAST_FELT = 6
_ROOMY_FELT = 10
BARS = " ▁▂▃▄▅▆▇█"


def chart_height(podium: Podium) -> int:
    """Return the fewest rows for the chart and its heading. A tournament has no chart."""
    return len(podium.finishers) + 1 if podium.finishers[0].chips else 0


def draw_podium(canvas: Canvas, box: Box, podium: Podium) -> None:
    finishers = podium.finishers
    chart = chart_height(podium)
    spare = box._replace(height=box.height - chart)
    if spare.height >= LEAST_FELT and box.width >= 60:
        share = max(_ROOMY_FELT, spare.height * 3 // 5) if chart else spare.height
        y = box.y + min(spare.height, share)
        canvas.fill(Box(0, 0, canvas.width, y), "felt")
        canvas.write_centred(box.row(0), f"★ {podium.headline} ★", "accent", theirs=True)
        canvas.write_centred(box.row(1), podium.reason, "faint", theirs=True)
        top = box.y + 2 + (y - box.y > LEAST_FELT)
        _steps(canvas, Box(box.x, top, box.width, y - top - (y - box.y >= _ROOMY_FELT)), finishers)
    else:
        shared = any(each.place == 1 for each in finishers[1:])
        y = canvas.paragraph(spare, podium.headline, "accent", theirs=shared)
        if len(canvas.wrap(podium.reason, box.width)) <= spare.bottom - y:
            y = canvas.paragraph(spare.below(y), podium.reason, "faint")
    if chart:
        _chart(canvas, box.below(y + (y < spare.bottom)), finishers)


def _steps(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    width = min(34, box.width // 3)
    for position, each in zip((1, 0, 2), finishers, strict=False):
        height = max(2, (box.height - 1) * (5 - min(3, each.place)) // 4)
        x = box.centred(3 * width, 1).x + position * width
        step = Box(x + 1, box.bottom - height, width - 2, height)
        canvas.fill(step, "call" if each.place == 1 else "face")
        canvas.write_centred(step.row(height // 2 - 1), str(each.place), "strong")
        canvas.write_centred(step.row(height // 2), each.score, "accent")
        canvas.write_centred(step._replace(y=step.y - 1), each.name, "strong", theirs=True)


def _chart(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    right = box.right
    widest = min(max(canvas.measure(each.name) for each in finishers), (right - box.x) * 2 // 5)
    left = box.x + widest + 9
    rows = max(1, min(4, (box.height - 1) // len(finishers)))
    room = right - left
    rounds = len(finishers[0].chips)
    shown = min(room, rounds)
    picked = [round(place * (rounds - 1) / max(1, shown - 1)) for place in range(shown)]
    pitch = min(12, room // shown)
    y = box.y
    most = max(each.chips[number] for each in finishers for number in picked) or 1
    if canvas.measure(caption := _("chips, round by round")) <= right - box.x:
        canvas.write(min(left, right - canvas.measure(caption)), y, caption, "faint")
    for each in finishers:
        y += rows
        canvas.write(box.x, y, f"{each.place}", "accent" if each.place == 1 else "faint")
        surface = "call" if each.you else ""
        canvas.write(box.x + 2, y, each.name, "strong", widest, theirs=True, on=surface)
        canvas.write(box.x + widest + 3, y, f"● {each.chips[-1]}", "chips")
        # The top of each band stays empty, so that neighbours do not run together.
        eighths = [-(-each.chips[at] * (8 * rows - 2) // most) for at in picked]
        for row in range(rows):
            bars = (BARS[max(0, min(8, height - 8 * row))] for height in eighths)
            line = "".join((bar * max(1, pitch - 1)).ljust(pitch) for bar in bars)
            canvas.write(left, y - row, line.rstrip(), "chips" if each.place == 1 else "good")
