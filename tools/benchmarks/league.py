"""How long a class waits for its league of bots."""

import subprocess
import time
from collections.abc import Iterator

from tests.harness.processes import SIXES_SERVER, Processes

BOTS = 30
# This is the manual's example, with a weight of its own for each bot.
BOT = """
def choose(view):
    def worth(card):
        waiting = view.behind(card)
        mine = sum(each in view.hand for each in waiting)
        return {weight} * mine - len(waiting)

    return max(view.playable, key=worth)
"""


def league(processes: Processes) -> Iterator[str]:
    """30 bots of a few lines, with 1,000 games each, on every core"""
    folder = processes.folder / "class"
    folder.mkdir()
    for number in range(BOTS):
        (folder / f"bot{number}.py").write_text(BOT.format(weight=number / 5))
    command = [*SIXES_SERVER, "arena", "--league", str(folder), "--games", "1000"]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    yield f"{time.perf_counter() - began:.1f} s"
