"""Talk at a table and in the lobby, and invitations. One limit covers all three."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean, name_key
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.chat import LobbyChat
from sixes_server.outbox import Outbox
from sixes_server.players import Player, Players
from sixes_server.settings import Settings
from sixes_server.table.messages import broadcast
from sixes_server.tournament.tournaments import Tournaments


class Chat:
    def __init__(
        self,
        settings: Settings,
        players: Players,
        lobby_chat: LobbyChat,
        tournaments: Tournaments,
        outbox: Outbox,
    ) -> None:
        self._settings, self._players = settings, players
        self._lobby_chat, self._tournaments, self._outbox = lobby_chat, tournaments, outbox

    def check_line(
        self, sender: Sender, request: requests.Chat | requests.LobbyChat, now: float
    ) -> None:
        limit = self._settings.chat_characters
        if len(request.text) > limit or not clean(request.text):
            raise Refusal(Code.BAD_MESSAGE, f"A chat line holds 1 to {limit} characters.")

    def say(self, sender: Sender, request: requests.Chat, now: float) -> None:
        player, table = sender.player, sender.table
        self._charge(player, now)
        said = events.Said(player.name, clean(request.text))
        table.chat.add(player.id, said)
        broadcast.chat(table, said)

    def say_in_lobby(self, sender: Sender, request: requests.LobbyChat, now: float) -> None:
        self._lobby_chat.check_room()
        self._charge(sender.player, now)
        self._lobby_chat.say(sender.player, clean(request.text), now)

    def invite(self, sender: Sender, request: requests.Invite, now: float) -> events.InviteSent:
        """The answer is the same wherever the guest is, so it gives no private table away."""
        player, table = sender.player, sender.at
        if table and table.setup.lesson:
            raise Refusal(Code.NOT_NOW, "The lesson is for one. Create a table instead.")
        guest = self._players.by_name.get(name_key(request.name))
        if guest is None or guest.link is None or guest is player:
            raise Refusal(Code.NO_SUCH_PLAYER, "Nobody else who is online has that name.")
        self._charge(player, now)
        self._outbox.tell(guest.link, events.Invited(player.name, self._invites_to(sender)))
        return events.InviteSent(guest.name)

    def _invites_to(self, sender: Sender) -> str:
        """A table comes before a tournament that is over, or that they only follow."""
        tournament = self._tournaments.of(sender.player)
        if tournament and (sender.at is None or tournament.binds(sender.player)):
            return tournament.code
        return sender.table.setup.tournament or sender.table.code

    def _charge(self, player: Player, now: float) -> None:
        if not player.chat_limit.spend(now):
            rate = self._settings.chat_rate
            raise Refusal(Code.TOO_FAST, f"The limit is {rate:g} chat line a second.")
