"""The last lines said at a table or in the lobby, for whoever arrives later."""

from collections import deque

from msgspec.structs import replace

from sixes_protocol import events
from sixes_server.store.facts import LineSaid


def at_table(line: LineSaid, *, earlier: bool = False) -> events.Said:
    return events.Said(line.name, line.text, line.number, line.player, earlier)


def in_lobby(line: LineSaid, *, earlier: bool = False) -> events.LobbyChat:
    return events.LobbyChat(line.name, line.text, line.number, line.player, earlier)


def announced(news: events.News, *, at_a_table: bool) -> events.Said | events.LobbyChat:
    """Turn an organiser's announcement, which is kept as news, into the chat that is heard."""
    as_event = events.Said if at_a_table else events.LobbyChat
    return as_event(news.name or "", news.text or "", news.number, news.player, announced=True)


class ChatLog:
    __slots__ = ("lines",)

    def __init__(self, most: int) -> None:
        self.lines: deque[LineSaid] = deque(maxlen=most)

    def has_lines_by(self, speaker: int) -> bool:
        return any(line.player == speaker for line in self.lines)

    def merge(self, keep: int, other: int) -> None:
        lines = [
            replace(each, player=keep) if each.player == other else each for each in self.lines
        ]
        self.lines = deque(lines, self.lines.maxlen)

    def forget(self, speaker: int) -> None:
        lines = [each for each in self.lines if each.player != speaker]
        self.lines = deque(lines, self.lines.maxlen)
