"""Being offline for a short stretch changes nothing for the player who was."""

from collections import Counter

import pytest

from sixes_server.handlers.catching_up import CatchingUp
from sixes_server.lobby.lobby import Lobby
from sixes_server.messenger import Messenger
from sixes_server.store import chat_and_news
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
    patch.setattr(chat_and_news, "add_line", lambda *given: None)


def news_is_kept_only_for_those_known_to_be_offline(patch):
    tell = Messenger.tell

    def tell_without_keeping(messenger, player, *given, **more):
        tell(messenger, player, *given, **more)
        if player.link and not player.script:
            messenger._outbox.facts.pop()

    patch.setattr(Messenger, "tell", tell_without_keeping)


def nothing_is_replayed(patch):
    patch.setattr(CatchingUp, "replay", lambda *given: [])


@pytest.mark.parametrize(
    ("plant", "symptom"),
    [
        (a_spectator_is_not_held, "place"),
        (chat_is_not_stored, "chat"),
        (news_is_kept_only_for_those_known_to_be_offline, "silent: explanations"),
        (nothing_is_replayed, "chat|explanations"),
    ],
)
def test_a_planted_fault_is_caught_and_its_seed_named(plant, symptom, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=rf"seed \d+, .*({symptom})"):
        for seed in range(108):
            compare(seed)
