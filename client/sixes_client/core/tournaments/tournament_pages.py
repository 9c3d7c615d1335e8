"""A tournament's pages: its invitation, standings and podium, and what its organiser can do."""

from math import ceil

from sixes_client.core import option_words
from sixes_client.core.intents import Back, Leave, Open, SitDown, do
from sixes_client.core.pages import new_table
from sixes_client.core.pages.parts import are_you_sure, listing, room, send, sure_to_remove
from sixes_client.core.results import tournament_results
from sixes_client.core.results.tournament_results import standings_lines
from sixes_client.core.scenes import MENU, Choice, Grid, Page, Question, Text
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State, Tournament
from sixes_client.text import complaints, phrases
from sixes_client.text.language import _, _n
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.options import options_shown_in
from sixes_protocol.text import CHAT_CHARACTERS, clean

# The page holds so many, and the rest are one step away.
_ROWS = 10
_NAMES = 30


def page(state: State, tournament: Tournament, most: int | None = _ROWS) -> Page:
    session = state.here
    snapshot = tournament.snapshot
    code = tournament.code
    title = _("Tournament {code}", code=code)
    if snapshot.phase == "over":
        return _ended(session, snapshot, title)
    lines: list[Text | Grid] = [Text(status(tournament, state.now), "strong")]
    if snapshot.phase == "waiting":
        lines += [*invitation.ways_in(state, code), *invitation.way_back(state), Text()]
        lines += _before_the_start(tournament)
    else:
        tables = snapshot.tables if snapshot.phase == "playing" else []
        lines += [_progress(tournament, each.code, each.playing) for each in tables]
        lines += [Text(), *_standings(snapshot, most), *invitation.way_back(state)]
    choices = next_game(snapshot)
    if session.table:
        choices.append(Choice(_("Back to the table"), Back()))
    choices += [*_entering(snapshot), *watch(session, snapshot)]
    if len(snapshot.standings) > (_ROWS if snapshot.game else _NAMES):
        choices.append(Choice(_("All the standings"), Open("entrants")))
    choices += organising(snapshot)
    if snapshot.phase == "waiting":
        choices += invitation.choices(session, code)
    link = invitation.link(session, code) if _takes_entries(snapshot) else ""
    back = Back() if session.table else MENU
    id = f"tournament {stage(snapshot)}"
    return room(id, title, lines, choices, back=back, code=code, link=link)


def _standings(snapshot: events.Tournament, most: int | None) -> list[Grid | Text]:
    """Return the standings or, while they would be all zeros, who sits where."""
    if any(each.games for each in snapshot.standings):
        return standings_lines(snapshot.standings, most)
    seated = ((table.code, _names_at(snapshot, table.code)) for table in snapshot.tables[:most])
    return [Text(f"{code}: {names}", "faint") for code, names in seated if names]


def _names_at(snapshot: events.Tournament, table: str) -> str:
    return phrases.with_commas(each.name for each in snapshot.standings if each.table == table)


def organising(snapshot: events.Tournament) -> list[Choice]:
    if not snapshot.organising or snapshot.phase == "over":
        return []
    return [Choice(_("Game controls"), Open("controls"), name="controls")]


def stage(snapshot: events.Tournament) -> str:
    """Return a part of a page's id, so that line mode tells a listener when the stage changes."""
    lacks_organiser = snapshot.organiser_offline and snapshot.phase != "playing"
    return f"{snapshot.game} {snapshot.phase} {lacks_organiser} {snapshot.held}"


def status(tournament: Tournament, now: float) -> str:
    snapshot = tournament.snapshot
    values = {"game": snapshot.game, "games": snapshot.games}
    if snapshot.phase == "over":
        return _("The tournament is over.")
    if snapshot.phase == "playing":
        tables = sum(each.playing for each in snapshot.tables)
        said = _n(
            "Game {game} of {games}: {n} table is playing.",
            "Game {game} of {games}: {n} tables are playing.",
            tables,
            **values,
        )
        has_played = any(it.you and (it.games or it.table) for it in snapshot.standings)
        late = snapshot.entered and not has_played and _takes_entries(snapshot)
        return f"{said} {_('You play from the next game.')}" if late else said
    said = _("Game {game} of {games} is over.", **values) if snapshot.game else ""
    if not snapshot.organising and not snapshot.organiser_offline:
        said += " " + _("Waiting for {name} to start.", name=snapshot.organiser)
    elif snapshot.organiser_offline:
        said += " " + _("{name}, who organises, is offline.", name=snapshot.organiser)
    elif not _enough(snapshot) and not snapshot.game:
        said = _("It takes two players or more.")
    elif not snapshot.game:
        said = _("Start when everyone has entered.")
    if snapshot.held:
        said += " " + _("The next game is on hold.")
    if tournament.starts_at is not None:
        left = phrases.roughly(max(0, ceil(tournament.starts_at - now)))
        said += " " + _("The next game starts by itself in {time}.", time=left)
    return said.strip()


def _before_the_start(tournament: Tournament) -> list[Text]:
    snapshot = tournament.snapshot
    entered = _("Nobody has entered yet.")
    if count := len(tournament.entrants):
        names = phrases.some_names(tournament.entrants, _NAMES)
        entered = _n("{n} has entered: {names}.", "{n} have entered: {names}.", count, names=names)
    terms = f"{phrases.games(snapshot.games)}. {_('You get a point for each seat that you beat.')}"
    rules = option_words.house_rules(options_shown_in(snapshot))
    lines = [Text(entered), Text(f"{terms} {rules}".rstrip(), "faint")]
    if wins := phrases.with_commas(f"{it.name} {it.wins}" for it in snapshot.tonight[:_ROWS]):
        lines.append(Text(_("Wins tonight: {scores}.", scores=wins), "faint"))
    return lines


def _takes_entries(snapshot: events.Tournament) -> bool:
    return snapshot.phase != "over" and snapshot.game < snapshot.games


def _enough(snapshot: events.Tournament) -> bool:
    return sum(not each.withdrawn for each in snapshot.standings) >= (1 if snapshot.game else 2)


def next_game(snapshot: events.Tournament) -> list[Choice]:
    if not (snapshot.organising and snapshot.phase in ("waiting", "between") and _enough(snapshot)):
        return []
    label = _("Start game {n}", n=snapshot.game + 1)
    return [Choice(label, do(State.send, requests.NextGame()), name="next")]


def _entering(snapshot: events.Tournament) -> list[Choice]:
    if not snapshot.entered and _takes_entries(snapshot):
        return [Choice(_("Play in it"), do(State.send, requests.Enter(snapshot.code)))]
    if snapshot.entered and snapshot.organising and snapshot.phase != "playing":
        return [Choice(_("Organise without playing"), do(State.send, requests.Withdraw()))]
    return []


def watch(session: Session, snapshot: events.Tournament) -> list[Choice]:
    tables = _other_tables(session, snapshot)
    if not tables:
        return []
    intent = SitDown(requests.Watch(tables[0])) if len(tables) == 1 else Open("watch")
    return [Choice(_("Watch a table"), intent, name="watch")]


def _other_tables(session: Session, snapshot: events.Tournament) -> list[str]:
    """Return the codes of the tables that this player could go and watch."""
    playing = (each.code for each in snapshot.tables if each.playing)
    return [] if session.in_mid_game else [code for code in playing if code != session.room]


def _ended(session: Session, snapshot: events.Tournament, title: str) -> Page:
    choices = [Choice(_("Leave"), Leave("tournament"), name="leave")]
    if session.table and session.table.view.tournament and session.table.view.phase == "over":
        choices.insert(0, Choice(_("The last game"), Open("last game"), name="review"))
    standings = snapshot.standings
    if not any(each.games for each in standings):
        nothing = Text(_("The tournament ended before a game was finished."))
        return room("tournament over", title, [nothing], choices, selected=None)
    choices.insert(-1, tournament_results.save_choice(snapshot.code, None, standings))
    podium = tournament_results.podium(standings)
    return room("tournament over", title, standings_lines(standings), choices, podium=podium)


def _progress(tournament: Tournament, code: str, is_playing: bool) -> Text:
    facts = [_("playing") if is_playing else _("finished")]
    if is_playing and (table := tournament.in_play.get(code)):
        rounds = tournament.snapshot.rules.rounds
        facts = [_("round {n}", n=f"{table.round}/{rounds}" if rounds else table.round)]
        if table.waiting_for:
            waited = f" ({phrases.roughly(table.waited)})" if table.waited else ""
            facts.append(_("waiting for {name}", name=table.waiting_for) + waited)
        if table.away:
            facts.append(_("a bot plays for {names}", names=phrases.with_commas(table.away)))
    return Text(phrases.dotted([_("Table {code}", code=code), *facts]))


def controls(tournament: Tournament) -> list[Choice]:
    """Return what the organiser can do now."""
    snapshot = tournament.snapshot
    if not snapshot.organising or snapshot.phase == "over":
        return []
    choices = [Choice(_("Speak to everyone"), do(_announce))]
    if snapshot.game < snapshot.games:
        label = _("Release the next game") if snapshot.held else _("Hold the next game")
        about = _("While it is held, it starts only when you say.")
        hold = do(State.send, requests.Hold(not snapshot.held))
        choices.append(Choice(label, hold, about=about))
    if snapshot.phase == "playing":
        choices.append(Choice(_("Have a bot stand in for someone"), Open("stand in")))
    else:
        choices.append(Choice(_("Options"), new_table.form_for("tournament options")))
    return [
        *choices,
        Choice(_("Remove someone from the tournament"), Open("remove entrant")),
        Choice(_("End the tournament now"), Open("end tournament")),
    ]


def _announce(state: State) -> Page:
    who = Text(_("Everyone in the tournament sees it, at every table."))
    question = Question("announcement", CHAT_CHARACTERS).doing(_say_to_all)
    return Page("announce", _("Speak to everyone"), [who], question=question)


def _say_to_all(state: State, typed: str) -> None:
    if not (text := clean(typed)):
        raise UserError(_("Type what you want to say first."))
    if not state.here.progress.online:
        raise UserError(complaints.not_connected())
    state.send_and_close(requests.Announce(text))


def whom_to_stand_in_for(state: State, tournament: Tournament) -> Page:
    """List those who are playing. Whoever has kept their table waiting longest is first."""
    waited = {each.waiting_for: each.waited for each in tournament.in_play.values()}
    away = {name for each in tournament.in_play.values() for name in each.away}
    people = []
    for each in sorted(tournament.snapshot.standings, key=lambda it: -waited.get(it.name, 0)):
        if each.table and each.name not in away and not each.you:
            where = _("table {code}", code=each.table)
            people.append(Choice(each.name, send(requests.StandIn(each.name)), where, theirs=True))
    how = _("They can take their seat back. A game that a bot mostly plays scores nothing.")
    lines = [Text(how if people else _("Nobody else is playing."))]
    return Page("stand in", _("Have a bot stand in for someone"), [*lines], people)


def entrants(state: State, tournament: Tournament) -> Page:
    title = _("Tournament {code}", code=tournament.code)
    return Page("entrants", title, [*standings_lines(tournament.snapshot.standings)])


def tables_to_watch(state: State, tournament: Tournament) -> Page:
    tables = []
    for code in _other_tables(state.here, tournament.snapshot):
        names = _names_at(tournament.snapshot, code)
        label = _("Table {code}", code=code)
        tables.append(Choice(label, SitDown(requests.Watch(code)), names, theirs=True))
    return listing("watch", _("Watch a table"), tables, _("Every table has finished."))


def whom_to_remove(state: State, tournament: Tournament) -> Page:
    others = (it.name for it in tournament.snapshot.standings if not (it.withdrawn or it.you))
    removals = {name: do(sure_to_remove, name, requests.RemoveEntrant(name)) for name in others}
    people = [Choice(name, remove, theirs=True) for name, remove in removals.items()]
    title = _("Remove someone from the tournament")
    return listing("remove entrant", title, people, _("Nobody else is here."))


def end(state: State, tournament: Tournament) -> Page:
    sure = Choice(_("End the tournament now"), send(requests.EndTournament()))
    cost = _("It ends for everyone, with the standings as they are.")
    if tournament.snapshot.phase == "playing":
        cost = _(
            "It ends for everyone. Game {n} will count for nobody, even at a table that has"
            " finished it.",
            n=tournament.snapshot.game,
        )
    return are_you_sure("end tournament", cost, sure)
