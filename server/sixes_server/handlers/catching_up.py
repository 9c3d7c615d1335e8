"""Telling a player who comes back the chat and the news that they have not read."""

from dataclasses import dataclass

from sixes_protocol import events, requests
from sixes_server import chat_log
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.lobby_chat import LobbyChat
from sixes_server.messenger import Messenger
from sixes_server.outbox import Outbox
from sixes_server.players import Player
from sixes_server.store import chat_and_news, facts
from sixes_server.store.journal import Journal

MOST_LINES = 100


@dataclass(frozen=True, kw_only=True)
class CatchingUp:
    lobby: Lobby
    lobby_chat: LobbyChat
    messenger: Messenger
    outbox: Outbox
    journal: Journal

    def look_up(self, player: int) -> chat_and_news.Missed:
        """Read what a player has missed. It may raise, so call it before changing anything."""
        return chat_and_news.missed_by(
            self.journal.database, player, MOST_LINES, self.journal.clock()
        )

    def nothing_missed(self) -> chat_and_news.Missed:
        return chat_and_news.Missed(self.messenger.latest, None, [], False, [])

    def replay(self, player: Player, missed: chat_and_news.Missed) -> list[events.Event]:
        """Return the messages that bring a player up to date, oldest first."""
        table = self.lobby.table_of(player)
        room = table.code if table else facts.LOBBY
        if missed.room != room:  # They are new, or were here before rooms were noted.
            self.messenger.note_room(player, room)
        # The room's last lines come too, so that a client which starts afresh has all in order.
        background = (table.chat if table else self.lobby_chat.log).lines
        told: dict[int, events.Event] = {}
        for lines, earlier in ((background, True), (missed.lines, False)):
            for line in lines:
                as_event = chat_log.in_lobby if line.room == facts.LOBBY else chat_log.at_table
                told[line.number] = as_event(line, earlier=earlier)
        for news in missed.news:
            told[news.number] = news
            if news.code == "announcement" and news.table:
                told[news.number] = chat_log.announced(news, at_a_table=table is not None)
        gap: list[events.Event] = [events.News("chat_lost")] if missed.lines_lost else []
        return gap + [told[number] for number in sorted(told)]

    def read(self, sender: Sender, request: requests.Read, now: float) -> None:
        number = min(request.number, self.messenger.latest)
        self.outbox.record(facts.NewsRead(sender.player.id, number))
