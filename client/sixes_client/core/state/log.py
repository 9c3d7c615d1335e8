"""What has happened, in order: moves, chat, notifications, and people coming and going.

The server numbers its chat and notifications, and sends again whatever is unread. The log
takes each only once.
"""

from collections import deque
from dataclasses import dataclass

from sixes_client.core.scenes import Line
from sixes_client.core.state.log_entries import Chat, LogEntry, Notified
from sixes_protocol import events
from sixes_protocol.text import clean

_MOST_ENTRIES = 300


@dataclass(slots=True)
class Entry:
    number: int  # It counts this client's entries, for a front end to know which are new.
    content: LogEntry
    server_number: int = 0
    background: bool = False  # It was said before the player came, or they have read it before.
    unread: bool = False
    worded: tuple[str, Line] | None = None  # The presenter keeps its wording and its words here.


class Log:
    def __init__(self, count: int = 0) -> None:
        self.entries: deque[Entry] = deque(maxlen=_MOST_ENTRIES)
        self.count = count  # Numbers go on from one log to the next.
        self.first = count  # This tells one log from another.
        self.edition = 0  # It changes whenever entries are dropped, other than the oldest.
        self.room = ""  # A table's code, or empty for the lobby.
        self.read = 0  # The player has seen the server's feed up to this number.
        self.muted: set[int] = set()
        self._last_line = 0
        self._last_line_here = 0
        self._last_notification = 0

    @property
    def latest(self) -> int:
        """The highest of the server's numbers that has come."""
        return max(self._last_line, self._last_notification)

    def add(self, content: LogEntry, server_number: int = 0) -> Entry:
        self.count += 1
        self.entries.append(entry := Entry(self.count, content, server_number))
        return entry

    def count_from(self, read: int) -> None:
        """Follow a new sequence of numbers: another player's, or that of a restored server."""
        self.read = read
        self._last_line = self._last_line_here = self._last_notification = 0

    def enter(self, room: str) -> None:
        """Change room, keeping only the chat and notifications that may be unseen."""
        if room == self.room:
            return
        kept = [each for each in self.entries if self._is_unseen(each)]
        self.entries = deque(kept, _MOST_ENTRIES)
        self.edition += 1
        self.room = room
        self._last_line_here = 0

    def put_unseen_last(self) -> None:
        """Move the chat and notifications that the player may not have seen to the end."""
        for entry in [each for each in self.entries if self._is_unseen(each)]:
            self.entries.remove(entry)
            self.add(entry.content, entry.server_number).unread = entry.unread
            self.edition += 1

    def _is_unseen(self, entry: Entry) -> bool:
        return entry.server_number > self.read and not entry.background

    def add_line(
        self, said: events.Said | events.LobbyChat, *, background: bool, mine: bool
    ) -> None:
        if said.number:
            if self._has_line(said.number, background):
                return
            self._last_line = max(self._last_line, said.number)
            self._last_line_here = said.number
        if said.player not in self.muted:
            entry = self.add(Chat(clean(said.name), clean(said.text)), said.number)
            entry.background = background
            entry.unread = not (background or mine)

    def _has_line(self, number: int, background: bool) -> bool:
        if not background:
            return number <= self._last_line
        kept = (each.server_number for each in self.entries)
        return number <= self._last_line_here or number in kept

    def is_new(self, notification: events.Notification) -> bool:
        """Note that a notification has come, and return whether it is for the first time."""
        if 0 < notification.number <= self._last_notification:
            return False
        self._last_notification = max(self._last_notification, notification.number)
        return True

    def has_unseen_notification_of(self, code: str) -> bool:
        unseen = (each.content for each in self.entries if self._is_unseen(each))
        return code in (each.notification.table for each in unseen if isinstance(each, Notified))

    def mark_chat_read(self) -> None:
        for entry in self.entries:
            entry.unread = False

    def mute(self, player: int, muted: bool) -> None:
        if muted:
            self.muted.add(player)
        else:
            self.muted.discard(player)
