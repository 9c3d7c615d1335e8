"""Finding what a code stands for, without letting anyone guess private ones."""

from sixes_protocol import requests
from sixes_protocol.codes import plain_code
from sixes_protocol.errors import Code, Refusal
from sixes_protocol.ip_addresses import machine_at
from sixes_server.game_server import GameServer
from sixes_server.lobby.stored_tables import Wanted
from sixes_server.sender import Sender
from sixes_server.tables.table import Table
from sixes_server.tournaments.tournament import Tournament


async def wake(sender: Sender, request: requests.Join | requests.Watch) -> None:
    if (code := plain_code(request.table)) in sender.server.lobby.codes.asleep:
        await sender.wake(Wanted([code]))


def find(sender: Sender, code: str) -> Table | Tournament:
    server = sender.server
    found = server.lobby.find(code) or server.tournaments.find(code)
    if found and (not found.setup.private or _already_knows(sender, found)):
        return found
    # A whole party's pages ask for a table that has just closed, and that is no guess.
    if found or plain_code(code) not in server.lobby.codes.just_freed:
        guesser = machine_at(sender.player.address)
        server.code_guesses.check(guesser, sender.now)
        if found:
            return found
        server.code_guesses.count_wrong(guesser, sender.now)
    raise Refusal(Code.NO_SUCH_TABLE, "There is no table with that code.")


def is_wrong(server: GameServer, code: str, address: str) -> bool:
    """Answer a gateway about a newcomer's code. After too many guesses, it always says no."""
    guesser = machine_at(address)
    try:
        server.code_guesses.check(guesser, server.clock())
    except Refusal:
        return False
    codes = server.lobby.codes
    if server.lobby.find(code) or server.tournaments.find(code) or plain_code(code) in codes.asleep:
        return False
    if plain_code(code) not in codes.just_freed:
        server.code_guesses.count_wrong(guesser, server.clock())
    return True


def _already_knows(sender: Sender, found: Table | Tournament) -> bool:
    own = sender.player.tournament
    if isinstance(found, Table) and (found is sender.at or found.seating.held_for(sender.player)):
        return True
    return own is not None and own in (found.code, found.setup.kind.tournament)
