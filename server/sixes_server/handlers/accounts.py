"""A player's own name, preferences and identity."""

from dataclasses import dataclass

from sixes_protocol import events, requests
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import machine_at
from sixes_protocol.text import clean, plain_code
from sixes_server.connections.bans import Bans
from sixes_server.connections.registry import Connections
from sixes_server.handlers.entering import check_unbound
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.chat import LobbyChat
from sixes_server.lobby.lobby import Lobby
from sixes_server.outbox import Outbox
from sixes_server.players import Players, hashed
from sixes_server.randomness import Randomness
from sixes_server.rate_limit import GuessLimit
from sixes_server.settings import DAY, Settings
from sixes_server.store import facts
from sixes_server.store.records import Records
from sixes_server.tournament.entries import Entries


@dataclass(frozen=True, kw_only=True)
class Accounts:
    settings: Settings
    players: Players
    lobby: Lobby
    lobby_chat: LobbyChat
    entries: Entries
    connections: Connections
    outbox: Outbox
    records: Records
    bans: Bans
    code_guesses: GuessLimit
    randomness: Randomness

    def check_name(self, sender: Sender, request: requests.Rename, now: float) -> None:
        self.players.check_name(request.name)

    def rename(self, sender: Sender, request: requests.Rename, now: float) -> events.You:
        player = sender.player
        self.players.rename(player, clean(request.name))
        self.outbox.record(facts.PlayerSeen(player.id, player.name))
        self.entries.renamed(player)
        return events.You(player.name)

    def prefer(self, sender: Sender, request: requests.Prefer, now: float) -> None:
        self.outbox.record(facts.PlayerPrefers(sender.player.id, request.preferences))

    def move_code(self, sender: Sender, request: requests.MoveCode, now: float) -> events.MoveCode:
        code = self.randomness.code(requests.MOVE_CODE_LETTERS)
        self.outbox.record(facts.MoveCodeGiven(sender.player.id, hashed(code)))
        return events.MoveCode(f"{code[:4]}-{code[4:]}")

    def claim(self, sender: Sender, request: requests.Claim, now: float) -> None:
        """The claimant's token becomes the only one of the player whose code this is."""
        claimant = sender.player
        check_unbound(self.entries, claimant)
        id, name = self._holder_of(request.code, machine_at(claimant.address), now)
        self.bans.check(id)
        preferences = self.records.preferences(id)
        self.entries.stop_following(claimant)
        self.lobby.leave(claimant, now)
        self.connections.sign_out(sender.connection, now)
        player = self.players.find_or_add(id, name)
        player.script = claimant.script
        self.players.rekey(player, claimant.id)
        self.lobby.follow_move(id, claimant.id)
        self.entries.follow_move(id, claimant.id)
        self.lobby_chat.log.follow(id, claimant.id)
        self.outbox.record(facts.PlayerMoved(id, claimant.id))
        you = events.You(player.name, self.lobby.code_of(player), preferences)
        self.connections.sign_in(sender.connection, player, you, now)

    def _holder_of(self, code: str, guesser: str, now: float) -> tuple[str, str]:
        self.code_guesses.check(guesser, now)
        lifetime = self.settings.keep_paused_days * DAY
        holder = self.records.holder_of(hashed(plain_code(code)), lifetime)
        if holder is None:
            self.code_guesses.count_wrong(guesser, now)
            raise Refusal(Code.NO_SUCH_PLAYER, "That code is wrong, used or too old.")
        return holder

    def forget(self, sender: Sender, request: requests.Forget, now: float) -> None:
        id = sender.player.id
        self.lobby.forget(id, self.records.seats_in_open_results(id))
        self.entries.forget(sender.player)
        self.lobby_chat.forget(id)
        self.outbox.record(facts.PlayerForgotten(id))
        self.connections.close(sender.connection, events.Forgotten(), now)
