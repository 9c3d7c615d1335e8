"""What has happened, in order: moves, chat, notifications, and people coming and going.

The server numbers its chat and notifications, and sends again whatever is unread. The log
takes each only once.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sixes_client.core.scenes import Line, LineKind
from sixes_client.core.state.session import Me, Session
from sixes_client.text.language import Words, isolated
from sixes_protocol import events

_LATEST_KEPT = 200
_UNREAD_KEPT = 200  # These are kept besides, however old they are.
_BETWEEN_TRIMS = 100


@dataclass(slots=True)
class Entry:
    words: Words
    kind: LineKind = "notification"
    terse: Words | None = None  # These are the fewest words that will do, which may be none.
    mine: bool = False
    speaker: str = ""
    number: int = 0  # It counts this client's entries, for a front end to know which are new.
    server_number: int = 0
    notification: events.Notification | None = None
    unread: bool = False
    # With this, it is kept in front of the player while it holds true, until they put it away.
    holds: Callable[[Session], bool] | None = None
    _worded: tuple[str, Line] | None = None

    def line(self, language: str, *, terse: bool) -> Line:
        wording = f"{self.number} {language} {terse}"
        if self._worded is None or self._worded[0] != wording:
            words = self.terse if terse and self.terse else self.words
            self._worded = wording, Line(self.number, self.kind, words(), self.mine, self.speaker)
        return self._worded[1]


class Log:
    def __init__(self, count: int = 0) -> None:
        self.entries: list[Entry] = []
        self.count = count  # Numbers go on from one log to the next.
        self.first = count  # This tells one log from another.
        self.edition = 0  # It changes whenever entries are dropped or moved.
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

    def note(self, words: Words) -> None:
        self.add(Entry(words))

    def add(self, entry: Entry) -> None:
        self.count += 1
        entry.number = self.count
        self.entries.append(entry)
        if self.count % _BETWEEN_TRIMS == 0 and len(self.entries) > _LATEST_KEPT:
            unread = [each for each in self.entries[:-_LATEST_KEPT] if each.unread]
            self.entries = unread[-_UNREAD_KEPT:] + self.entries[-_LATEST_KEPT:]
            self.edition += 1

    def notify(self, words: Words, holds: Callable[[Session], bool]) -> None:
        self.add(Entry(words, unread=True, holds=holds))

    def notifications(self, session: Session) -> list[Entry]:
        """Return those that are unread and still true, oldest first."""
        return [each for each in self.entries if each.holds and each.holds(session)]

    def count_from(self, read: int) -> None:
        """Follow a new sequence of numbers: another player's, or that of a restored server."""
        self.read = read
        self._last_line = self._last_line_here = self._last_notification = 0

    def enter(self, room: str) -> None:
        """Change room, keeping only the chat and notifications that may be unseen."""
        if room == self.room:
            return
        self.entries = [each for each in self.entries if each.unread]
        self.edition += 1
        self.room = room
        self._last_line_here = 0

    def put_unseen_last(self) -> None:
        """Move the chat and notifications that the player may not have seen to the end."""
        unread = [each for each in self.entries if each.unread]
        self.entries = [each for each in self.entries if not each.unread]
        self.edition += bool(unread)
        for entry in unread:
            self.add(entry)

    def add_line(self, said: events.Said | events.LobbyChat, me: Me, *, background: bool) -> None:
        if said.number:
            is_kept = background and any(it.server_number == said.number for it in self.entries)
            if is_kept or said.number <= (self._last_line_here if background else self._last_line):
                return
            self._last_line = max(self._last_line, said.number)
            self._last_line_here = said.number
        if said.player not in self.muted:
            name = isolated(said.name)
            entry = Entry(lambda: f"{name}: {isolated(said.text)}", "chat", speaker=name)
            entry.server_number = said.number
            entry.unread = not (background or me.is_(said))
            self.add(entry)

    def is_new(self, notification: events.Notification) -> bool:
        """Note that a notification has come, and return whether it is for the first time."""
        if 0 < notification.number <= self._last_notification:
            return False
        self._last_notification = max(self._last_notification, notification.number)
        return True
