"""Talk at a table."""

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.text import clean
from sixes_server.handlers.sender import Sender
from sixes_server.settings import Settings
from sixes_server.table import broadcast


class Chat:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def check_line(self, sender: Sender, request: requests.Chat, now: float) -> None:
        limit = self._settings.chat_characters
        if len(request.text) > limit or not clean(request.text):
            raise Refusal(Code.BAD_MESSAGE, f"A chat line holds 1 to {limit} characters.")

    def say(self, sender: Sender, request: requests.Chat, now: float) -> None:
        player, table = sender.player, sender.table
        if not player.chat_limit.spend(now):
            rate = self._settings.chat_rate
            raise Refusal(Code.TOO_FAST, f"The limit is {rate:g} chat line a second.")
        said = events.Said(player.name, clean(request.text))
        table.chat.add(player.id, said)
        broadcast.chat(table, said)
