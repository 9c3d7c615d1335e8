"""The waiting room, and what the end of a game shares with it: who is ready, seats, options."""

from sixes_client.core import option_words, words
from sixes_client.core.intents import Open
from sixes_client.core.pages import new_table
from sixes_client.core.pages.parts import room, send
from sixes_client.core.scenes import Chair, Chairs, Choice, Page, Text
from sixes_client.core.sessions import invitation
from sixes_client.core.state import Session, State
from sixes_client.core.tables import turns
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import View


def status(session: Session, view: View, who_starts: str) -> str:
    """Say who can start, who is awaited, and who changes places."""
    said = [] if turns.may_go_on(view) else [who_starts]
    if crowd_choices(session, view):
        said.append(_("There are more people than seats."))
    # The host is not listed, since they start the game whenever they like.
    awaited = [view.name(seat) for seat in view.awaited if seat != view.host]
    coming = (it for it in view.status.spectators if it.replaces is not None)
    awaited += [it.name for it in coming if not (it.ready or it.offline or it.script)]
    if _marks_count(view) and awaited:
        nobody = len(view.awaited) == view.people_seated > 3  # Naming them all would say no more.
        not_ready = _("Not ready yet: {names}.", names=phrases.listed(awaited))
        said.append(_("Nobody is ready yet.") if nobody else not_ready)
    return " ".join([*said, *_changing_places(session, view)])


def own_place(session: Session, view: View) -> events.Spectator | None:
    """Return the player's row among the spectators, if they are one."""
    return next((each for each in view.status.spectators if session.me.is_(each)), None)


def _changing_places(session: Session, view: View) -> list[str]:
    """Say what the queue has in store: for everyone who takes turns, or else for this player."""
    said = [
        _("{name} plays next in place of {other}.", name=each.name, other=view.name(seat))
        for each in view.status.spectators
        if (seat := each.replaces) is not None
    ]
    waiting = [each for each in view.status.spectators if each.queued and each.replaces is None]
    if view.options.take_turns and waiting:
        names = phrases.some_names([each.name for each in waiting])
        said.append(_("Sitting out the next game: {names}.", names=names))
    me = own_place(session, view)
    if me and me.queued and me.replaces is None:
        said.append(words.place_in_queue(n=me.queued))
    return said


def _marks_count(view: View) -> bool:
    people = sum(not (each.bot or each.script) for each in view.sitters if each)
    return people > 1 and not view.hostless


def ready(session: Session, view: View) -> list[Choice]:
    """Offer the mark to whoever is to play in the next game."""
    replaced = {each.replaces: each for each in view.status.spectators if each.replaces is not None}
    players = (replaced.get(seat, each) for seat, each in enumerate(view.sitters))
    me = next((each for each in players if each and session.me.is_(each)), None)
    if me is None or not _marks_count(view):
        return []
    label = _("Wait for me") if me.ready else _("Ready")
    return [Choice(label, send(requests.Ready(not me.ready)), name="ready")]


def seat_choices(session: Session, view: View) -> list[Choice]:
    """Offer a spectator a seat if one can be had, and otherwise a place in the queue."""
    me = own_place(session, view)
    if me is None or me.seat is not None or view.tournament or view.lesson:
        return []
    if view.open_seats and view.phase == "playing":
        labels = {it: _("Take {name}'s seat", name=view.name(it)) for it in view.open_seats}
        return [Choice(label, send(requests.Join(view.code, it))) for it, label in labels.items()]
    if view.open_seats:
        return [Choice(_("Sit down"), send(requests.Join(view.code)), name="seat")]
    label = _("Only watch") if me.queued else _("Wait for a seat")
    return [Choice(label, send(requests.Queue(not me.queued)), name="seat")]


def options(view: View) -> list[Choice]:
    if not _may_change(view):
        return []
    return [Choice(_("Options"), new_table.form_for("options"), name="options")]


def make_tournament(session: Session, view: View) -> list[Choice]:
    if session.alone or not _may_change(view):
        return []
    form = new_table.form_for("make tournament")
    return [Choice(_("Play a tournament"), form, name="tournament")]


def crowd_choices(session: Session, view: View) -> list[Choice]:
    """Offer the host a way on, once there are more people than seats."""
    if not (view.crowded and _may_change(view)):
        return []
    take_turns = send(requests.Configure(take_turns=True))
    return [*make_tournament(session, view), Choice(_("Take turns"), take_turns, name="turns")]


def _may_change(view: View) -> bool:
    return view.hosting and view.phase != "playing" and not (view.lesson or view.daily)


def rules_line(view: View) -> list[Text]:
    rules = "" if view.daily else option_words.house_rules(view.options)
    return [Text(), Text(rules)] if rules else []


def waiting_room(state: State, session: Session, view: View) -> Page:
    chairs = Chairs([_chair(view, seat) for seat in range(view.rules.players)])
    is_crowded = crowd_choices(session, view)  # The host needs the room for those choices.
    ways = [] if is_crowded else invitation.ways_in(state, view.code)
    inviting = [] if is_crowded else invitation.choices(session, view.code)
    ways += invitation.way_back(state)
    lines: list[Text | Chairs] = [*ways, Text(), chairs, *rules_line(view)]
    if session.role == "host" and view.people_here == 1 and (why := state.profile.likely_block()):
        lines.append(Text(_("Can nobody get in? {why}", why=why), "faint"))
    who_starts = _("Waiting for {name} to start.", name=view.name(view.host))
    if said := status(session, view, who_starts):
        lines.insert(0, Text(said, "strong"))
    title = _("Table {code}", code=view.code)
    if view.options.private:
        title = _("Private table {code}", code=view.code)
    choices = _choices(session, view)
    # A change of the rules has put this page in place of the last game's end.
    if session.table and session.table.last_game is not None:
        choices.append(Choice(_("Scores and review"), Open("score")))
    link = invitation.link(session, view.code)
    return room("waiting room", title, lines, choices + inviting, code=view.code, link=link)


def _choices(session: Session, view: View) -> list[Choice]:
    free = None in view.sitters
    choices = seat_choices(session, view)
    if turns.may_go_on(view):
        start = _("Start: bots fill the free seats") if free else _("Start the game")
        choices.append(Choice(start, send(requests.Start())))
    choices += crowd_choices(session, view) + ready(session, view)
    if not view.hosting:
        return choices
    if free:
        choices.append(Choice(_("Add a bot"), send(requests.AddBot())))
    if bots := [seat for seat, sitter in enumerate(view.sitters) if sitter and sitter.bot]:
        choices.append(Choice(_("Remove a bot"), send(requests.RemoveBot(bots[-1]))))
    return choices + options(view)


def _chair(view: View, seat: int) -> Chair:
    sitter = view.sitters[seat]
    if sitter is None:
        return Chair(_("(free)"), [], free=True)
    roles = {_("you"): view.seat, _("host"): view.host}
    notes = [*(role for role, at in roles.items() if at == seat), *words.tags(view, seat)]
    if sitter.bot:
        notes.append(option_words.level(sitter.level))
    return Chair(sitter.name, notes, you=seat == view.seat)
