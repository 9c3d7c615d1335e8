"""Being offline for a short stretch changes nothing for the player who was."""

from collections import Counter

import pytest

from sixes_server.chat import feed_rows
from sixes_server.chat.feed import Feed
from sixes_server.lobby.lobby import Lobby
from tests.server.mishaps.absences import compare

EVENTS = {
    "chat", "start", "play", "join", "queue", "leave", "options", "kick", "close table",
    "make tournament", "next game", "remove entrant", "end tournament", "close tournament",
    "announcement", "restart",
}  # fmt: skip
EXPLANATIONS = {
    "closed", "kicked", "tournament", "seated", "turns", "drawn", "tournament_closed",
    "tournament_removed",
}  # fmt: skip


def test_an_absence_across_every_kind_of_event_makes_no_difference():
    met = sum(map(compare, range(108)), Counter())
    assert met.keys() >= EVENTS | EXPLANATIONS


def a_spectator_is_not_held(patch):
    go_offline = Lobby.go_offline

    def let_go(lobby, player, now):
        go_offline(lobby, player, now)
        if (table := lobby.table_of(player)) and player in table.seating.spectators:
            lobby.leave(player, now)

    patch.setattr(Lobby, "go_offline", let_go)


def chat_is_not_stored(patch):
    say = Feed.say

    def say_without_keeping(feed, *given):
        line = say(feed, *given)
        feed._outbox.batch.writes.pop()
        return line

    patch.setattr(Feed, "say", say_without_keeping)


def notification_is_kept_only_for_those_known_to_be_offline(patch):
    notify = Feed.notify

    def notify_without_keeping(feed, player, *given, **more):
        notify(feed, player, *given, **more)
        if player.link and not (player.script or player.screen):
            feed._outbox.batch.writes.pop()

    patch.setattr(Feed, "notify", notify_without_keeping)


def nothing_is_replayed(patch):
    patch.setattr(feed_rows, "replay", lambda *given: [])


@pytest.mark.parametrize(
    ("plant", "symptom"),
    [
        (a_spectator_is_not_held, "place"),
        (chat_is_not_stored, "chat"),
        (notification_is_kept_only_for_those_known_to_be_offline, "silent: explanations"),
        (nothing_is_replayed, "chat|explanations"),
    ],
)
def test_a_planted_fault_is_caught_and_its_seed_named(plant, symptom, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=rf"seed \d+, .*({symptom})"):
        for seed in range(108):
            compare(seed)
