"""The feed: chat, notifications and announcements, numbered from one sequence.

An entry is kept even if its listeners are online, because a link can be dead before anyone knows.
Each player's row says up to which number they have read, and `stays` says which room they were in
at each number.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from sixes_protocol import events
from sixes_server.players.players import Player
from sixes_server.store.outbox import Outbox

LOBBY = ""  # The room of those who are at no table. Any other room is a table's code.
EVERYONE = 0  # As a listener, this stands for every player.

LINES_KEPT = 200  # Each room keeps this many.
_NOTIFICATIONS_KEPT = 30  # Each player keeps this many.
_STAYS_KEPT = 30  # Each player keeps this many.
_LINES_IN_MEMORY = 20  # They cover what is said while a returning player's lines are being read.


def _trim(table: str, group: str, order: str, most: int) -> str:
    latest = f"SELECT {order} FROM {table} WHERE {group} = :{group} ORDER BY 1 DESC"
    oldest = f"({latest} LIMIT 1 OFFSET {most})"
    return f"DELETE FROM {table} WHERE {group} = :{group} AND {order} <= {oldest};"


_ADD = f"""
    INSERT INTO feed VALUES (
        :number, :code, :room, :listener, :place_code, :player, :name, :text, :place, :key,
        :now, :uptime
    );
    {_trim("feed", "room", "number", LINES_KEPT)}
    {_trim("feed", "listener", "number", _NOTIFICATIONS_KEPT)}
"""
_ENTER_ROOM = f"""
    REPLACE INTO stays VALUES (:player, :since, :room);
    {_trim("stays", "player", "since", _STAYS_KEPT)}
"""
_MARK_READ = """
    UPDATE players SET read = max(read, :number) WHERE id = :player;
    DELETE FROM feed WHERE listener = :player AND number <= :number;
"""


class Entry(Struct):
    """A line for a room, or a notification for a listener. Its fields are its row's columns."""

    number: int
    code: events.NotificationCode | Literal["chat"]
    room: str | None = None
    listener: int | None = None
    place_code: str | None = None  # It is about the table or the tournament with this code.
    player: int = 0  # This player said it, or it is about them.
    name: str | None = None
    text: str | None = None
    place: int | None = None
    key: str | None = None  # The speaker's client chose it, so that a line sent twice is said once.

    def at_table(self, *, earlier: bool = False) -> events.Said:
        announced = self.code != "chat"
        said = self.name or "", self.text or "", self.number, self.player
        return events.Said(*said, earlier, announced)

    def in_lobby(self, *, earlier: bool = False) -> events.LobbyChat:
        return events.LobbyChat(*structs.astuple(self.at_table(earlier=earlier)))

    def as_event(self, to: Player, *, earlier: bool = False) -> events.Event | None:
        """Translate it for one client. One that did not ask to catch up knows no `news`."""
        if self.code == "chat" or (self.code == "announcement" and self.place_code):
            room = to.room if self.room is None else self.room
            return (self.in_lobby if room == LOBBY else self.at_table)(earlier=earlier)
        if to.catches_up:
            about = self.place_code, self.name, self.player
            return events.Notification(self.code, self.number, *about, self.text, self.place)
        if self.code == "announcement":
            return events.Notice(self.code, self.text or "")
        if self.code == "invited":
            return events.Invited(self.name or "", self.place_code or "")
        return None


class Feed:
    def __init__(self, outbox: Outbox, history: int, latest: int) -> None:
        self._outbox = outbox
        self._history = history
        self.latest = latest  # This is the number of the last entry.
        most = max(history, _LINES_IN_MEMORY)
        self.recent: defaultdict[str, deque[Entry]] = defaultdict(lambda: deque(maxlen=most))

    def background(self, room: str) -> list[Entry]:
        """Return the lines that a newcomer to a room is shown."""
        lines = list(self.recent.get(room, ()))
        return lines[max(0, len(lines) - self._history) :]

    def say(self, room: str, speaker: Player, text: str, key: str | None) -> Entry:
        """Keep a line. The caller adds it to `recent` as it sends it to the room."""
        line = Entry(0, "chat", room, player=speaker.id, name=speaker.name, text=text, key=key)
        return self._keep(line)

    def notify(
        self,
        to: Player,
        code: events.NotificationCode | Literal["chat"],
        place_code: str,
        about: Player | None = None,
        *,
        place: int | None = None,
        text: str | None = None,
    ) -> None:
        """Tell a player about a table or a tournament. Nothing is kept for a script or a screen."""
        entry = Entry(0, code, None, to.id, place_code, text=text, place=place)
        if about:
            entry.player = about.id
            entry.name = about.name
        if not (to.screen or to.script):
            self._keep(entry)
        self._send(entry, [to])

    def announce(self, text: str, to: Iterable[Player]) -> None:
        self._send(self._keep(Entry(0, "announcement", None, EVERYONE, text=text)), to)

    def _keep(self, entry: Entry) -> Entry:
        self.latest += 1
        entry.number = self.latest
        about = () if entry.listener is None else (entry.listener,)
        self._outbox.write(_ADD, *about, **structs.asdict(entry))
        return entry

    def _send(self, entry: Entry, listeners: Iterable[Player]) -> None:
        for listener in listeners:
            if event := entry.as_event(listener):
                self._outbox.tell(listener.link, event)

    def note_room(self, player: Player) -> None:
        """Note where a player now is. From here on, the lines that they can miss are from there."""
        if not (player.screen or player.script):
            stay = {"player": player.id, "since": self.latest, "room": player.room}
            self._outbox.write(_ENTER_ROOM, player.id, **stay)

    def mark_read(self, player: int, number: int) -> None:
        self._outbox.write(_MARK_READ, player, player=player, number=min(number, self.latest))

    def merge(self, keep: int, other: int) -> None:
        for lines in self.recent.values():
            for line in lines:
                line.player = keep if line.player == other else line.player

    def forget(self, speaker: int) -> None:
        for lines in self.recent.values():
            for line in [each for each in lines if each.player == speaker]:
                lines.remove(line)
