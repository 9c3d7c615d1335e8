"""A tournament into facts, and back after a restart. Its tables save themselves."""

from sixes_server.outbox import Outbox
from sixes_server.players import Players
from sixes_server.store import facts
from sixes_server.tournament import scoring, timing
from sixes_server.tournament.tournament import Entrant, Tournament


def save(tournament: Tournament, outbox: Outbox) -> None:
    """Record only what has changed, so that an arrival costs one row however many are entered."""
    whole, entrants = as_facts(tournament)
    if whole != tournament.saved:
        outbox.record(whole)
    for id in tournament.saved_entrants.keys() - entrants.keys():
        outbox.record(facts.EntrantRemoved(tournament.code, id))
    for id, entrant in entrants.items():
        if entrant != tournament.saved_entrants.get(id):
            outbox.record(entrant)
    tournament.saved = whole
    tournament.saved_entrants = entrants


def restore(live: facts.LiveTournament, players: Players, now: float) -> Tournament:
    """Rebuild a stored tournament, with everyone offline.

    Nothing is recorded, so its age is kept.
    """
    saved = live.tournament
    id = saved.organiser
    name = saved.organiser_name
    organiser = players.find_or_add(id, name) if saved.organiser_present else None
    tournament = Tournament(
        saved.code, saved.setup, saved.games, organiser, id, name, saved.begun, saved.over
    )
    tournament.held = saved.held
    tournament.results_kept = saved.results_kept
    tournament.tonight.scores.update(saved.tonight)
    tournament.entrants.update(entrants_of(live))
    tournament.tables.update(saved.tables)
    tournament.removed.extend(saved.removed)
    tournament.invited.extend(saved.invited)
    members = [organiser] if organiser else []
    members += [
        players.find_or_add(each.player, each.name) for each in live.entrants if each.present
    ]
    members += [players.find_or_add(id, name) for id, name in saved.followers.items()]
    for player in members:
        tournament.members[player] = now
        player.tournament = saved.code
    # One that is not under way is kept only briefly, and people need time to come back to it.
    tournament.deserted_since = now - live.idle_seconds * timing.under_way(tournament)
    tournament.saved, tournament.saved_entrants = as_facts(tournament)
    return tournament


def entrants_of(live: facts.LiveTournament) -> dict[int, Entrant]:
    return {
        each.player: Entrant(
            name=each.name,
            points=each.points,
            chips=each.chips,
            games=each.games,
            sat_at=dict(each.sat_at),
            playing=each.playing,
            withdrawn=each.withdrawn,
            address=each.address,
            attended=each.attended,
            stood_in=each.stood_in,
            latest=each.latest,
        )
        for each in live.entrants
    }


def keep_results(tournament: Tournament, outbox: Outbox) -> None:
    """Store the final standings, which outlast the tournament. It is done once."""
    if tournament.results_kept:
        return
    tournament.results_kept = True
    if any(each.games for each in tournament.entrants.values()):
        standings = scoring.rows(tournament.entrants)
        outbox.record(facts.ResultsKept(tournament.code, tournament.organiser_id, standings))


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
        held=tournament.held,
        results_kept=tournament.results_kept,
        tonight=dict(tournament.tonight.scores),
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
            stood_in=each.stood_in,
            latest=each.latest,
        )
        for id, each in tournament.entrants.items()
    }
