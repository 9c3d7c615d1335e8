"""Kill a real server under load, again and again, and look for an announced move that is lost.

python -m tests.end_to_end.kills 200
"""

import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from tests.harness.processes import PATIENCE, Processes

TABLES = 8


class Witness:
    """Plays at full speed, and remembers the last round as it was announced."""

    def __init__(self, number):
        self.token, self.heard = f"{number:032}", 0
        self.round, self.hand, self.chips, self.moves = None, None, None, []

    def sit(self, server, code=None):
        with closing(server.guest(token=self.token)) as guest:
            if code:
                guest.send("join", table=code)
                return guest.until("table")["code"]
            return guest.open_table(rules={"chips": 5})

    def arrive(self, server):
        """Compares the restarted server's word with what was heard before it was killed."""
        guest = server.guest(token=self.token)
        table = guest.until("table")
        if self.round == (table.get("game"), table["round"]):
            kept = [move["card"] or "pass" for move in table["moves"]]
            assert sorted(table["hand"] + _played_by(table)) == self.hand
        elif self.round:
            with closing(server.guest("Reader")) as reader:
                if table["game"] == self.round[0]:
                    reader.send("watch", table=table["code"])
                reader.send("review", game=self.round[0], round=self.round[1])
                kept = reader.until("review")["round"]["moves"].split()
        if self.round:
            assert kept[: len(self.moves)] == self.moves, "an announced move was lost"
        assert sum(seat["chips"] for seat in table["seats"] if seat) + table["pot"] in (10, 25)
        return guest, table

    def play(self, guest, message, progress):
        # Wine sometimes keeps a killed process's socket open, so its end can also be silence.
        with closing(guest), suppress(ConnectionError, TimeoutError):
            while message:
                self._hear(guest, message, progress)
                message = guest.read()

    def _hear(self, guest, message, progress):
        kind = message["type"]
        if kind == "table":
            self.hosting = message["seat"] == message["host"]
            self.round = (message["game"], message["round"]) if "game" in message else None
            self.hand = sorted(message["hand"] + _played_by(message))
            self.moves = [move["card"] or "pass" for move in message["moves"]]
        elif kind == "dealt":
            self.round, self.moves = (self.round[0], message["round"]), []
            self.hand = sorted(message["hand"])
        elif kind in ("played", "passed"):
            self.moves.append(message.get("card", "pass"))
            self.heard += 1
            progress.release()
        elif playable := message.get("playable"):
            guest.send("play", turn=message["turn"], card=playable[0])
        elif playable == []:
            guest.send("pass", turn=message["turn"])
        if self.hosting and (kind == "game_over" or message.get("phase") in ("waiting", "over")):
            guest.send("start")


def _played_by(table):
    own = (move["card"] for move in table["moves"] if move["seat"] == table["seat"])
    return [card for card in own if card]


def survive(server, kills, seed=0):
    """Returns how many announcements were heard."""
    rng, witnesses = Random(seed), [Witness(number) for number in range(2 * TABLES)]
    for host, friend in zip(witnesses[::2], witnesses[1::2], strict=True):
        friend.sit(server, host.sit(server))
    with ThreadPoolExecutor(len(witnesses)) as pool:
        for _ in range(kills):
            progress = threading.Semaphore(0)
            arrivals = [each.arrive(server) for each in witnesses]
            plays = [
                pool.submit(each.play, *arrival, progress)
                for each, arrival in zip(witnesses, arrivals, strict=True)
            ]
            moving = all(progress.acquire(timeout=PATIENCE) for _ in range(rng.randrange(1, 2000)))
            server.kill()
            for each in plays:
                each.result()
            assert moving
            server.start()
    for each in witnesses:
        each.arrive(server)[0].close()
    return sum(each.heard for each in witnesses)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        heard = survive(processes.server("--host", "127.0.0.1"), int(sys.argv[1]))
    print(f"{sys.argv[1]} kills, {heard} announcements heard, none lost")
