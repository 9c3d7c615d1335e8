"""The server's standings, which count each game as it ends."""

from sixes_server.outbox import Outbox
from sixes_server.store import facts
from sixes_server.table.game_ended import GameEnded


def count_game(outbox: Outbox, ended: GameEnded) -> None:
    if not ended.setup.lesson:
        outbox.record(facts.GameCounted(ended.game))
