"""Who is online. It is asked for a page at a time, so an arrival costs the others nothing."""

from sixes_protocol import events, requests
from sixes_server.chat_log import in_lobby
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.lobby import Lobby
from sixes_server.lobby.lobby_chat import LobbyChat
from sixes_server.players import Player


class Presence:
    def __init__(self, lobby: Lobby, lobby_chat: LobbyChat) -> None:
        self._lobby = lobby
        self._lobby_chat = lobby_chat

    def who(self, sender: Sender, request: requests.Who, now: float) -> events.Who:
        players = self._lobby.players
        found = players.online_after(request.after, events.PLAYERS_A_PAGE + 1)
        page = [self._describe(each) for each in found[: events.PLAYERS_A_PAGE]]
        chat = [in_lobby(line) for line in self._lobby_chat.log.lines] if request.chat else []
        return events.Who(page, players.online, len(found) > len(page), chat)

    def _describe(self, player: Player) -> events.Present:
        """Describe someone who is online. At a private table, they look as if they were at none."""
        table = self._lobby.table_of(player)
        code = table.code if table and not table.setup.private else None
        return events.Present(player.name, code, player.script, player.id)
