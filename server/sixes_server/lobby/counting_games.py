"""The server's standings, which count each game as it ends."""

from sixes_server.outbox import Outbox
from sixes_server.store import facts
from sixes_server.table.game_ended import GameEnded


def count_game(outbox: Outbox, ended: GameEnded) -> None:
    daily = ended.setup.daily
    if ended.setup.lesson or (daily and daily.again):
        return
    outbox.record(facts.GameCounted(ended.game))
    if daily and (challenge := ended.result.challenge):
        for player in ended.people:
            outbox.record(facts.ChallengeFinished(player.id, challenge, daily.on_the_day))
