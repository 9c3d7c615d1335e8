"""The end of a game: a podium where there is room, and everyone's chips round by round."""

from sixes_client.core.scenes import Finisher, Podium
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.text.language import _

_BARS = " ▁▂▃▄▅▆▇█"


def draw_podium(canvas: Canvas, box: Box, podium: Podium) -> None:
    finishers, players = podium.finishers, len(podium.finishers)
    spare = box._replace(height=box.height - players)
    shared = finishers[1].place == 1
    if spare.height >= 14:
        felt = Box(0, 0, canvas.width, box.y + max(12, spare.height * 3 // 5))
        canvas.fill(felt, "felt")
        canvas.write_centred(box.row(0), f"★ {podium.headline} ★", "accent", theirs=True)
        canvas.write_centred(box.row(1), podium.reason, "faint", theirs=True)
        _steps(canvas, Box(box.x, box.y + 3, box.width, felt.bottom - box.y - 4), finishers)
        y = felt.bottom + 1
    else:
        y = canvas.paragraph(spare, podium.headline, "accent", theirs=shared)
        if len(canvas.wrap(podium.reason, box.width)) <= spare.bottom - y - 2:
            y = canvas.paragraph(spare.below(y), podium.reason, "faint")
        y += y < spare.bottom - 1
    _chart(canvas, box.below(y), finishers)


def _steps(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    width = min(34, box.width // 3)
    for position, each in zip((1, 0, 2), finishers, strict=False):
        height = max(2, (box.height - 2) * (5 - min(3, each.place)) // 4)
        x = box.centred(3 * width, 1).x + position * width
        step = Box(x + 1, box.bottom - height, width - 2, height)
        canvas.fill(step, "call" if each.place == 1 else "face")
        canvas.write_centred(step.row(height // 2 - 1), str(each.place), "strong")
        canvas.write_centred(step.row(height // 2), f"● {each.chips[-1]}", "accent")
        canvas.write_centred(step._replace(y=step.y - 1), each.name, "strong", theirs=True)


def _chart(canvas: Canvas, box: Box, finishers: list[Finisher]) -> None:
    widest = min(max(canvas.measure(each.name) for each in finishers), box.width // 3)
    left, rows = box.x + widest + 11, max(1, min(4, (box.height - 1) // len(finishers)))
    room, rounds = box.right - left, len(finishers[0].chips)
    shown = min(room, rounds)
    picked = [round(place * (rounds - 1) / max(1, shown - 1)) for place in range(shown)]
    pitch, y = min(12, room // shown), box.y
    most = max(each.chips[number] for each in finishers for number in picked) or 1
    for each in finishers:
        y += rows
        role = "accent" if each.place == 1 else "faint"
        canvas.write(box.x, y - 1, f"{each.place}", role)
        canvas.write(
            box.x + 2, y - 1, each.name, "strong", widest, theirs=True, on="call" * each.you
        )
        canvas.write(box.x + widest + 3, y - 1, f"● {each.chips[-1]}", "chips")
        # The top of each band stays empty, so that neighbours do not run together.
        eighths = [-(-each.chips[number] * (8 * rows - 2) // most) for number in picked]
        for row in range(rows):
            bars = (_BARS[max(0, min(8, height - 8 * row))] for height in eighths)
            line = "".join(bar * max(1, pitch - 1) + " " * (pitch > 1) for bar in bars)
            canvas.write(left, y - 1 - row, line.rstrip(), "chips" if each.place == 1 else "good")
    if y < box.bottom and canvas.measure(caption := _("chips, round by round")) <= room:
        canvas.write(left, y, caption, "faint")
