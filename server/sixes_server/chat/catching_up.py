"""Telling a player who comes back the entries of the feed that they have not read."""

from sixes_protocol import events
from sixes_server.chat.feed import Feed
from sixes_server.chat.feed_rows import Missed
from sixes_server.players.players import Player


def replay(feed: Feed, player: Player, missed: Missed) -> list[events.Event]:
    """Return the messages that bring a player up to date, oldest first."""
    if missed.room != player.room:  # They are new, or were here before rooms were noted.
        feed.note_room(player)
    # The room's last lines come too, so that a client which starts afresh has all in order.
    told = {it.number: it.as_event(player, earlier=True) for it in feed.background(player.room)}
    meanwhile = [each for each in feed.recent.get(player.room, ()) if each.number > missed.latest]
    told |= {each.number: each.as_event(player) for each in missed.entries + meanwhile}
    gap: list[events.Event] = [events.Notification("chat_lost")] if missed.lines_lost else []
    return gap + [event for _number, event in sorted(told.items()) if event]
