"""What has happened at the table, line by line: moves, chat, and people coming and going."""

from collections import deque

from sixes_client.core import words
from sixes_client.core.scenes import Line, LineKind
from sixes_client.text.language import _
from sixes_protocol import events
from sixes_protocol.text import clean, name_key
from sixes_protocol.view import View


class Story:
    def __init__(self, told: int = 0) -> None:
        self.lines: deque[Line] = deque(maxlen=300)
        self.told = told  # numbers go on from one story to the next
        self.muted: set[str] = set()

    def add(self, kind: LineKind, text: str, *, mine: bool = False) -> None:
        self.told += 1
        self.lines.append(Line(self.told, kind, text, mine))

    def mute(self, name: str, muted: bool) -> None:
        (self.muted.add if muted else self.muted.discard)(name_key(name))

    def is_muted(self, name: str) -> bool:
        return name_key(name) in self.muted

    def chat(self, said: events.Said | events.LobbyChat) -> None:
        if not self.is_muted(said.name):
            self.add("chat", f"{clean(said.name)}: {clean(said.text)}")

    def move(self, view: View, move: events.Move) -> None:
        mine = move.seat == view.seat
        self.add("move", words.move(move, view.name(move.seat), mine), mine=mine)

    def deal(self, view: View) -> None:
        dealer = view.name(view.game.dealer)
        self.add("news", _("Round {n}, dealt by {name}", n=view.game.round, name=dealer))

    def catch_up(self, before: View | None, now: View, chat: list[events.Said]) -> None:
        """Tell what a snapshot shows that was not known."""
        heard = 0
        if before is None:
            self.lines.clear()
            for said in chat:
                self.chat(said)
        else:
            self._people(before, now)
            self.status(before.status, now)
            if (before.game_number, before.game.round) == (now.game_number, now.game.round):
                heard = len(before.game.moves)
        for move in now.game.moves[heard:]:
            self.move(now, move)

    def status(self, before: events.Status, view: View) -> None:
        now = view.status
        for seat in sorted(set(now.offline) - set(before.offline)):
            self.add("news", _("{name} lost the connection", name=view.name(seat)))
        for seat in sorted(set(before.offline) - set(now.offline)):
            if (sitter := view.sitters[seat]) and not sitter.bot:
                self.add("news", _("{name} is connected again", name=sitter.name))
        known = {each.name for each in before.spectators}
        for spectator in now.spectators:
            if spectator.name not in known:
                self.add("news", _("{name} is watching", name=clean(spectator.name)))
        claimed = {clean(each.name) for each in before.spectators if each.claims is not None}
        for each in now.spectators:
            if each.claims is not None and clean(each.name) not in claimed:
                self.add("news", words.claim(view, clean(each.name), each.claims))
        if before.paused != now.paused:
            self.add("news", _("The game is paused") if now.paused else _("The game goes on"))

    def _people(self, before: View, now: View) -> None:
        """By name, since people change seats when the table shrinks."""
        with_bots = before.phase == now.phase == "waiting"  # At other times, they only fill gaps.
        was, are = (
            {each.name: each for each in view.sitters if each and (with_bots or not each.bot)}
            for view in (before, now)
        )
        watching = {clean(each.name) for each in now.status.spectators}
        for name in was:
            if name not in are and name not in watching:
                self.add("news", _("{name} has left", name=name))
        for name, new in are.items():
            if (old := was.get(name)) is None:
                self.add("news", _("{name} sits down", name=name))
            elif new.away and not old.away:
                self.add("news", _("{name} is away", name=name))
            elif old.away and not new.away:
                self.add("news", _("{name} is back", name=name))
            elif new.ready and not old.ready:
                self.add("news", _("{name} is ready", name=name))
        host = now.name(now.host)
        if host and host != before.name(before.host) and not now.hostless:
            self.add("news", _("{name} is now the host", name=host))
