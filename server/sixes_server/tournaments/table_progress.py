"""How far each table has got, for the organiser, the screens and whoever is waiting.

It is looked at every two seconds, and not at every move, so a move costs no more in a tournament.
"""

from collections.abc import Collection
from math import inf

from sixes_protocol import events
from sixes_server.lobby.lobby import Lobby
from sixes_server.players.players import Player
from sixes_server.store.outbox import Outbox
from sixes_server.tables.table import Table
from sixes_server.tournaments.tournament import Tournament

_SECONDS_BETWEEN_LOOKS = 2
_WAIT_STEP_SECONDS = 5


def show(
    tournament: Tournament, lobby: Lobby, outbox: Outbox, askers: Collection[Player], now: float
) -> float:
    """Send the tables' progress to whoever has not seen it. Return when to look again."""
    viewers = [player for player in tournament.members if _is_shown(tournament, lobby, player)]
    if tournament.phase != "playing" or not viewers:
        tournament.shown_progress = {}
        return inf
    tables = [lobby.tables[code] for code, playing in tournament.tables.items() if playing]
    progress = events.TableProgress(tournament.code, [_describe(table, now) for table in tables])
    behind = [
        each.link
        for each in viewers
        if each.link and (each in askers or tournament.shown_progress.get(each.link) != progress)
    ]
    outbox.tell_all(behind, progress)
    tournament.shown_progress = {each.link: progress for each in viewers if each.link}
    return inf if all(table.paused for table in tables) else now + _SECONDS_BETWEEN_LOOKS


def _is_shown(tournament: Tournament, lobby: Lobby, player: Player) -> bool:
    """Return whether a player is sent the tables' progress.

    Older clients have no use for it, and an entrant in mid-game is not looking.
    """
    if player.link is None or not (player.catches_up or player.screen):
        return False
    return player is tournament.organiser or not lobby.is_playing(player)


def _describe(table: Table, now: float) -> events.TableInPlay:
    round = table.game.face_up.round
    away = [seat.name for seat in table.seating.people().values() if seat.away]
    seat = table.seat_in_turn if table.turn_open else None
    if seat is None or seat.player is None or seat.away:
        return events.TableInPlay(table.code, round, away=away)
    waited = int(max(0, now - table.since) // _WAIT_STEP_SECONDS) * _WAIT_STEP_SECONDS
    return events.TableInPlay(table.code, round, seat.name, waited, away)
