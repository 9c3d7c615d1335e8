"""A tournament into facts, and back after a restart. Its tables save themselves."""

from sixes_server.outbox import Outbox
from sixes_server.players import Players
from sixes_server.store import facts
from sixes_server.tournament import timing
from sixes_server.tournament.tournament import Entrant, Tournament


def save(tournament: Tournament, outbox: Outbox) -> None:
    """Only what has changed, so that an arrival costs one row however many are entered."""
    whole, entrants = as_facts(tournament)
    if whole != tournament.saved:
        outbox.record(whole)
    for id in tournament.saved_entrants.keys() - entrants.keys():
        outbox.record(facts.EntrantRemoved(tournament.code, id))
    for id, entrant in entrants.items():
        if entrant != tournament.saved_entrants.get(id):
            outbox.record(entrant)
    tournament.saved, tournament.saved_entrants = whole, entrants


def restore(live: facts.LiveTournament, players: Players, now: float) -> Tournament:
    """With everyone offline. It records nothing, so the tournament's age is kept."""
    saved = live.tournament
    id, name = saved.organiser, saved.organiser_name
    organiser = players.find_or_add(id, name) if saved.organiser_present else None
    tournament = Tournament(
        saved.code, saved.setup, saved.games, organiser, id, name, saved.begun, saved.over
    )
    tournament.tables.update(saved.tables)
    tournament.removed.extend(saved.removed)
    tournament.invited.extend(saved.invited)
    members = [organiser] if organiser else []
    for each in live.entrants:
        tournament.entrants[each.player] = Entrant(
            each.name,
            each.points,
            each.chips,
            each.games,
            dict(each.sat_at),
            each.playing,
            each.withdrawn,
            each.address,
            each.attended,
        )
        if each.present:
            members.append(players.find_or_add(each.player, each.name))
    members += [players.find_or_add(id, name) for id, name in saved.followers.items()]
    for player in members:
        tournament.members[player], player.tournament = now, saved.code
    # One that is not under way is kept only briefly, and people need time to come back to it.
    tournament.deserted_since = now - live.idle_seconds * timing.under_way(tournament)
    tournament.saved, tournament.saved_entrants = as_facts(tournament)
    return tournament


def as_facts(tournament: Tournament) -> tuple[facts.TournamentSet, dict[int, facts.EntrantSet]]:
    whole = facts.TournamentSet(
        code=tournament.code,
        setup=tournament.setup,
        games=tournament.games,
        begun=tournament.begun,
        over=tournament.over,
        organiser=tournament.organiser_id,
        organiser_present=tournament.organiser is not None,
        organiser_name=tournament.organiser_name,
        tables=dict(tournament.tables),
        removed=list(tournament.removed),
        followers={each.id: each.name for each in tournament.followers() if not each.screen},
        invited=list(tournament.invited),
    )
    present = {player.id for player in tournament.members}
    return whole, {
        id: facts.EntrantSet(
            tournament=tournament.code,
            player=id,
            name=each.name,
            points=each.points,
            chips=each.chips,
            games=each.games,
            sat_at=dict(each.sat_at),
            playing=each.playing,
            withdrawn=each.withdrawn,
            present=id in present and not each.withdrawn,
            address=each.address,
            attended=each.attended,
        )
        for id, each in tournament.entrants.items()
    }
