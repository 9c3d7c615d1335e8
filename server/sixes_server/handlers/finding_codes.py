"""Finding what a code stands for, without letting anyone guess private ones."""

from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import machine_at
from sixes_server.handlers.sender import Sender
from sixes_server.lobby.lobby import Lobby
from sixes_server.rate_limit import GuessLimit
from sixes_server.table.table import Table
from sixes_server.tournament.tournament import Tournament
from sixes_server.tournament.tournaments import Tournaments


class Codes:
    def __init__(self, lobby: Lobby, tournaments: Tournaments, guesses: GuessLimit) -> None:
        self._lobby = lobby
        self._tournaments = tournaments
        self._guesses = guesses

    def find(self, sender: Sender, code: str, now: float) -> Table | Tournament:
        found = self._lobby.find(code) or self._tournaments.find(code)
        if found and (not found.setup.private or _already_knows(sender, found)):
            return found
        if found is None and plain_code(code) in self._lobby.codes.just_freed:
            # A whole party's pages ask for it when they wake, and that is no guess.
            raise Refusal(Code.NO_SUCH_TABLE, "There is no table with that code.")
        guesser = machine_at(sender.player.address)
        self._guesses.check(guesser, now)
        if found is None:
            self._guesses.count_wrong(guesser, now)
            raise Refusal(Code.NO_SUCH_TABLE, "There is no table with that code.")
        return found

    def is_wrong(self, code: str, address: str, now: float) -> bool:
        """Answer a door about a newcomer's code. After too many guesses, it always says no."""
        guesser = machine_at(address)
        try:
            self._guesses.check(guesser, now)
        except Refusal:
            return False
        if self._lobby.find(code) or self._tournaments.find(code):
            return False
        if plain_code(code) not in self._lobby.codes.just_freed:
            self._guesses.count_wrong(guesser, now)
        return True


def _already_knows(sender: Sender, found: Table | Tournament) -> bool:
    own = sender.player.tournament
    return found is sender.at or (own is not None and own in (found.code, found.setup.tournament))
