"""The final standings, with everyone's chips round by round."""

from sixes_client.core.scenes import Podium
from sixes_client.terminal.full_screen.canvas import Box, Canvas
from sixes_client.text.language import _

_BARS = " ▁▂▃▄▅▆▇█"


def draw_podium(canvas: Canvas, box: Box, podium: Podium) -> None:
    finishers, players, roomy = podium.finishers, len(podium.finishers), box.height >= 16
    spare = Box(box.x, box.y, box.width, box.height - players)
    y = canvas.paragraph(spare, podium.headline, "accent", theirs=finishers[1].place == 1)
    reason = podium.reason
    if len(canvas.wrap(reason, box.width)) <= spare.bottom - y - 2:
        y = canvas.paragraph(Box(box.x, y, box.width, spare.bottom - y), reason, "faint")
    y += y < spare.bottom - 1
    widest = min(max(canvas.measure(each.name) for each in finishers), box.width // 3)
    left = box.x + widest + (13 if roomy else 10)
    rows = max(1, min(4, (box.bottom - y - 1) // players))
    room, rounds = box.right - left, len(finishers[0].chips)
    shown = min(room, rounds)
    picked = [round(place * (rounds - 1) / max(1, shown - 1)) for place in range(shown)]
    pitch = min(4, room // shown)
    most = max(each.chips[number] for each in finishers for number in picked) or 1
    for each in finishers:
        y += rows
        first = each.place == 1
        canvas.write(box.x, y - 1, f"{each.place}", "accent" if first else "faint")
        role = "chosen" if each.you else "strong"
        canvas.write(box.x + 2, y - 1, each.name, role, widest, theirs=True)
        canvas.write(box.x + widest + 3 + roomy, y - 1, f"● {each.chips[-1]}", "chips")
        # The top of each band stays empty, so that neighbours do not run together.
        eighths = [-(-each.chips[number] * (8 * rows - 2) // most) for number in picked]
        for row in range(rows):
            bars = (_BARS[max(0, min(8, height - 8 * row))] for height in eighths)
            line = "".join(bar * max(1, pitch - 1) + " " * (pitch > 1) for bar in bars)
            canvas.write(left, y - 1 - row, line.rstrip(), "chips" if first else "faint")
    if y < box.bottom and canvas.measure(caption := _("chips, round by round")) <= room:
        canvas.write(left, y, caption, "faint")
