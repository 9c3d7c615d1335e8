"""The final standings, with everyone's chips round by round."""

from sixes_client.language import _
from sixes_client.pages.final import ranking
from sixes_client.play import words
from sixes_client.screens.canvas import Box, Canvas
from sixes_protocol.view import View

_BARS = " ▁▂▃▄▅▆▇█"


def draw_standings(canvas: Canvas, box: Box, view: View) -> None:
    players, game, names = view.rules.players, view.game, words.final_names(view)
    roomy = box.height >= 16
    headline = words.game_won(view)
    spare = Box(box.x, box.y, box.width, box.height - players)
    y = canvas.paragraph(spare, headline, "accent", theirs=len(game.leaders) > 1)
    reason = words.why_it_ended(view)
    if len(canvas.wrap(reason, box.width)) <= spare.bottom - y - 2:
        y = canvas.paragraph(Box(box.x, y, box.width, spare.bottom - y), reason, "faint")
    y += y < spare.bottom - 1
    widest = min(max(map(canvas.measure, names)), box.width // 3)
    left = box.x + widest + (13 if roomy else 10)
    rows = max(1, min(4, (box.bottom - y - 1) // players))
    history = [[view.rules.chips] * players, *view.history]
    history += [game.chips] * (history[-1] != game.chips)
    room = box.right - left
    if len(history) > room:
        history = [history[round(place * (len(history) - 1) / (room - 1))] for place in range(room)]
    pitch, most = min(4, room // len(history)), max(map(max, history)) or 1
    for seat in ranking(view):
        y += rows
        first = game.place_of(seat) == 1
        canvas.write(box.x, y - 1, f"{game.place_of(seat)}", "accent" if first else "faint")
        role = "chosen" if seat == view.seat else "strong"
        canvas.write(box.x + 2, y - 1, names[seat], role, widest, theirs=True)
        canvas.write(box.x + widest + 3 + roomy, y - 1, f"● {game.chips[seat]}", "chips")
        # The top of each band stays empty, so that neighbours do not run together.
        eighths = [-(-chips[seat] * (8 * rows - 2) // most) for chips in history]
        for row in range(rows):
            bars = (_BARS[max(0, min(8, height - 8 * row))] for height in eighths)
            line = "".join(bar * max(1, pitch - 1) + " " * (pitch > 1) for bar in bars)
            canvas.write(left, y - 1 - row, line.rstrip(), "chips" if first else "faint")
    if y < box.bottom and canvas.measure(caption := _("chips, round by round")) <= room:
        canvas.write(left, y, caption, "faint")
