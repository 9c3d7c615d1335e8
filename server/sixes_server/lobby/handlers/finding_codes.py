"""Finding what a code stands for, without letting anyone guess private ones."""

from contextlib import suppress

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
    # A whole party's pages ask for a table that has just closed, and that is no guess.
    is_guess = plain_code(code) not in server.lobby.codes.just_freed
    if found:
        is_guess = found.setup.private and not _already_knows(sender, found)
    if is_guess:
        server.code_guesses.charge(machine_at(sender.player.address), sender.now, counts=not found)
    if not found:
        raise Refusal(Code.NO_SUCH_TABLE, "There is no table with that code.")
    return found


def is_wrong(server: GameServer, code: str, address: str) -> bool:
    """Answer a gateway about a newcomer's code. After too many guesses, it always says no."""
    code = plain_code(code)
    codes = server.lobby.codes
    is_open = (
        code in server.lobby.tables or code in server.tournaments.by_code or code in codes.asleep
    )
    with suppress(Refusal):
        is_guess = not (is_open or code in codes.just_freed)
        server.code_guesses.charge(machine_at(address), server.clock(), counts=is_guess)
        return not is_open
    return False


def _already_knows(sender: Sender, found: Table | Tournament) -> bool:
    own = sender.player.tournament
    if isinstance(found, Table) and (found is sender.at or found.seating.held_for(sender.player)):
        return True
    return own is not None and own in (found.code, found.setup.kind.tournament)
