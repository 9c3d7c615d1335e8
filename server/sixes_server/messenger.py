"""Numbering and keeping chat and news, so that whoever is away can be told of them later."""

from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.store import facts


class Messenger:
    def __init__(self, outbox: Outbox, latest: int) -> None:
        self._outbox = outbox
        self.latest = latest  # The number of the last line of chat or piece of news.

    def tell(
        self,
        player: Player,
        code: events.NewsCode,
        table: str,
        about: Player | None = None,
        place: int | None = None,
    ) -> None:
        """Send a player news of a table or a tournament, and keep it until they have read it.

        It is kept even if they are online, because a link can be dead before anyone knows.
        """
        if player.screen or player.script:
            return
        news = self.keep(player.id, code, table, about, place)
        if player.catches_up:
            self._outbox.tell(player.link, news)

    def keep(
        self,
        player: int,
        code: events.NewsCode,
        table: str,
        about: Player | None = None,
        place: int | None = None,
    ) -> events.News:
        """Keep news for a player who is not here to be told."""
        news = events.News(code, self._next_number(), table, place=place)
        if about:
            news = replace(news, name=about.name, player=about.id)
        self._outbox.record(facts.NewsKept(player, news, about.id if about else None))
        return news

    def keep_announcement(self, text: str) -> events.News:
        news = events.News("announcement", self._next_number(), text=text)
        self._outbox.record(facts.NewsKept(None, news))
        return news

    def keep_for(self, listener: Player, organiser: Player, code: str, text: str) -> events.News:
        """Keep what an organiser has announced, for one of the tournament's people."""
        news = events.News("announcement", 0, code, organiser.name, organiser.id, text)
        if listener.screen or listener.script:
            return news
        news = replace(news, number=self._next_number())
        self._outbox.record(facts.NewsKept(listener.id, news, organiser.id))
        return news

    def keep_line(self, room: str, speaker: Player, text: str, key: str | None) -> facts.LineSaid:
        line = facts.LineSaid(self._next_number(), room, speaker.id, speaker.name, text, key)
        self._outbox.record(line)
        return line

    def note_room(self, player: Player, room: str) -> None:
        """Note where a player now is.

        From here on, the lines that they can miss are that room's.
        """
        if not (player.screen or player.script):
            self._outbox.record(facts.RoomEntered(player.id, room, self.latest))

    def _next_number(self) -> int:
        self.latest += 1
        return self.latest
