"""Talk at a table, in the lobby and to a tournament, and invitations. One limit covers them all."""

from dataclasses import dataclass

from sixes_protocol import events, requests
from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean, name_key
from sixes_server import chat_log
from sixes_server.handlers.sender import Sender, check_not_daily
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.lobby_chat import LobbyChat
from sixes_server.messenger import Messenger
from sixes_server.outbox import Outbox
from sixes_server.players import Player, Players
from sixes_server.rate_limit import ChatLimit
from sixes_server.settings import Settings
from sixes_server.store import chat_and_news
from sixes_server.store.facts import LOBBY
from sixes_server.store.journal import Journal
from sixes_server.table.messages import broadcast
from sixes_server.table.table import Table
from sixes_server.tournament import members
from sixes_server.tournament.tournament import Tournament
from sixes_server.tournament.tournaments import Tournaments

_Line = requests.Chat | requests.LobbyChat | requests.Say | requests.Announce


@dataclass(frozen=True, kw_only=True)
class Chat:
    settings: Settings
    players: Players
    lobby: Lobby
    lobby_chat: LobbyChat
    tournaments: Tournaments
    messenger: Messenger
    outbox: Outbox
    journal: Journal
    limit: ChatLimit

    def check_line(self, sender: Sender, request: _Line, now: float) -> None:
        limit = self.settings.chat_characters
        if len(request.text) > limit or not clean(request.text):
            raise Refusal(Code.BAD_MESSAGE, f"A chat line holds 1 to {limit} characters.")

    def say_at_table(self, sender: Sender, request: requests.Chat, now: float) -> None:
        self._say(sender.player, sender.table, request.text, None, now)

    def say_in_lobby(self, sender: Sender, request: requests.LobbyChat, now: float) -> None:
        self._say(sender.player, None, request.text, None, now)

    def say_once(self, sender: Sender, request: requests.Say, now: float) -> events.Accepted:
        """Say a line where it was meant to be heard, unless its key shows that it was already."""
        if not chat_and_news.has_said(self.journal.database, sender.player.id, request.key):
            here = sender.at.code if sender.at else LOBBY
            if plain_code(request.table or LOBBY) != here:
                raise Refusal(Code.NOT_NOW, "You are no longer where that line was meant for.")
            self._say(sender.player, sender.at, request.text, request.key, now)
        return events.Accepted(request.key)

    def _say(
        self, speaker: Player, table: Table | None, text: str, key: str | None, now: float
    ) -> None:
        if table is None:
            self.lobby_chat.check_room()
        self.limit.charge(speaker.id, speaker.address, now)
        line = self.messenger.keep_line(table.code if table else LOBBY, speaker, clean(text), key)
        if table:
            table.chat.lines.append(line)
            broadcast.chat(table, chat_log.at_table(line))
        else:
            self.lobby_chat.say(line, now)

    def announce(self, sender: Sender, request: requests.Announce, now: float) -> None:
        """Tell a tournament's members, wherever they are, and whoever watches its tables."""
        speaker = sender.player
        tournament = self.tournaments.of(speaker)
        assert tournament is not None
        self.limit.charge(speaker.id, speaker.address, now)
        listeners = dict.fromkeys(tournament.members)
        for code in tournament.tables:
            table = self.lobby.tables.get(code)
            if table and table.setup.tournament == tournament.code:
                listeners |= dict.fromkeys(table.seating.everyone())
        for listener in listeners:
            news = self.messenger.keep_for(listener, speaker, tournament.code, clean(request.text))
            line = chat_log.announced(news, at_a_table=self.lobby.table_of(listener) is not None)
            self.outbox.tell(listener.link, line)

    def invite(self, sender: Sender, request: requests.Invite, now: float) -> events.InviteSent:
        """Invite someone who is online.

        The answer is the same wherever they are, so it gives no private table away.
        """
        player = sender.player
        table = sender.at
        if table:
            check_not_daily(table)
        if table and table.setup.lesson:
            raise Refusal(Code.NOT_NOW, "The lesson is for one. Create a table instead.")
        guest = self.players.by_name.get(name_key(request.name))
        if guest is None or guest.link is None or guest is player:
            raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else who is online has that name.")
        self.limit.charge(player.id, player.address, now)
        place = self._invites_to(sender)
        if isinstance(place, Tournament):
            self.tournaments.change(place, members.invite, guest.id)
        elif guest.id not in place.invited:
            place.invited.append(guest.id)
        if guest.catches_up:
            self.messenger.tell(guest, "invited", place.code, about=player)
        else:
            self.outbox.tell(guest.link, events.Invited(player.name, place.code))
        return events.InviteSent(guest.name)

    def _invites_to(self, sender: Sender) -> Table | Tournament:
        """Return where the sender's invitations lead.

        A table comes before a tournament that is over, or that they only follow.
        """
        tournament = self.tournaments.of(sender.player)
        if tournament and (sender.at is None or tournament.binds(sender.player)):
            return tournament
        return self.tournaments.of_table(sender.table) or sender.table
