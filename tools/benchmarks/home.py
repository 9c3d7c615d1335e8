"""A player who has 5,000 games at home."""

import os
import subprocess
import time
from collections.abc import Iterator
from random import Random

from sixes_protocol import exports
from sixes_protocol.fair_deal import shuffled
from sixes_protocol.rules import STANDARD
from sixes_protocol.saved_game import SavedGame, SavedPerson
from sixes_server.engine.game import Game, deal_next, saved_round
from tests.harness.processes import SIXES, Processes
from tools.benchmarks.gauges import spread

GAMES = 5000
RUNS = 9
NAMES = ["Ana", "Bo", "Cy", "Di", "Eli"]


def home(processes: Processes) -> Iterator[str]:
    """importing 5,000 games of the standard rules, and then `sixes stats` and the home screen"""
    rng = Random(1)
    games = [_played(rng, int(time.time()) - 3600 * number) for number in range(GAMES)]
    file = processes.folder / "export"
    file.write_bytes(exports.to_file(exports.Header(), games))
    rounds = sum(len(game.rounds) for game in games)
    yield f"the export: {file.stat().st_size / 1e6:.0f} MB, {rounds} rounds"

    def took(*words: str) -> float:
        began = time.perf_counter()
        subprocess.run([*SIXES, *words], check=True, capture_output=True, env=os.environ | full)
        return time.perf_counter() - began

    def to_home_screen(environment: dict[str, str]) -> float:
        began = time.perf_counter()
        client = processes.sixes(**environment)
        while b"Settings" not in client.raw:
            client.raw += client.child.read_nonblocking(65536, 30)
        ended = time.perf_counter()
        client.close()
        time.sleep(1)  # Its server has to stop first.
        return 1000 * (ended - began)

    full = {"XDG_DATA_HOME": str(processes.folder / "full")}
    yield f"import: {took('import', '--mine', str(file)):.0f} s"
    for command in ("stats", "standings"):
        yield f"sixes {command}: {spread([took(command) for _ in range(RUNS)], 's', 2)}"
    pairs = [(to_home_screen({}), to_home_screen(full)) for _ in range(RUNS)]
    for name, times in zip(("no games", "5,000"), zip(*pairs, strict=True), strict=True):
        yield f"the home screen with {name}: {spread(times, 'ms')}"


def _played(rng: Random, ended: int) -> SavedGame:
    game = Game(STANDARD, dealer=0)
    table = game.face_up
    rounds = []
    while not table.over:
        secret = rng.randbytes(32).hex()
        contributions: list[str | None] = [rng.randbytes(32).hex() for _ in NAMES]
        deal = deal_next(game, secret, contributions, shuffled(40, secret, contributions))
        moves = []
        while game.in_play:
            moves.append(rng.choice(game.playable() or [None]))
            game.move(moves[-1])
        rounds.append(saved_round(STANDARD, deal, moves))
    return SavedGame(
        table="ABCD",
        ended=ended,
        rules=STANDARD,
        names=NAMES,
        winners=table.leaders,
        chips=list(table.chips),
        rounds=rounds,
        people=[SavedPerson(name, seat, "played", you=not seat) for seat, name in enumerate(NAMES)],
    )
