"""What a server remembers of a player: past games, standings, and who they are."""

from sixes_client.core import effects, option_words, words
from sixes_client.core.coach import reviews
from sixes_client.core.intents import Copy, do
from sixes_client.core.pages.parts import are_you_sure, listing
from sixes_client.core.results import (
    improvement,
    own_games,
    standings_page,
    tournament_results,
    transfers,
)
from sixes_client.core.scenes import Chart, Choice, Grid, Page, Question, Text
from sixes_client.core.state import State, Steps, ask
from sixes_client.text import phrases
from sixes_client.text.language import _, _n, isolated
from sixes_client.user_error import UserError
from sixes_protocol import events, requests
from sixes_protocol.options import TableOptions
from sixes_protocol.values import COUNTED


def records(state: State) -> Steps[Page]:
    latest = (yield from ask(requests.Games(every=True), events.Games)).games
    stats = yield from own_games.stats()
    choices = [Choice(_("Your finished games"), do(finished_games)), *standings_page.choices()]
    lines: list[Text | Chart] = []
    if latest:
        lines += [*map(Text, totals(stats)), *improvement.lines(latest)]
        about = _("All of them, in one file.")
        choices.append(Choice(_("Export your games"), do(transfers.export), about=about))
    if state.here.alone:
        about = _("From another of your devices, or from a friend.")
        choices.append(Choice(_("Import games"), do(which_file), about=about))
    else:
        choices.append(Choice(_("Delete me from this server"), do(forget)))
    return Page("records", _("Your games and standings"), [*lines], choices)


def imported(state: State, problems: list[str]) -> Steps[None]:
    taken = yield from ask(requests.TakeIn(state.is_named), events.TakenIn)
    state.pages.open((yield from records(state)))
    state.tell(" ".join([*problems[:1], *transfers.taken_in(taken)]))


def _void(state: State, game: int, void: bool) -> Steps[Page]:
    yield from ask(requests.Void(game, void), events.Done)
    state.pages.open((yield from records(state)))
    return (yield from finished_games(state))


def totals(stats: dict[str, int]) -> list[str]:
    wins = _n("{n} win", "{n} wins", stats["wins"])
    chips = _("Chips {chips}", chips=phrases.signed(stats["chips"]))
    lines = [f"{phrases.games(stats['games'])} · {wins} · {chips}"]
    if stats["choices"]:
        lines.append(phrases.good_choices(stats["good"], stats["choices"]))
    if best := stats["best_streak"]:
        lines.append(f"{phrases.streak(stats['streak'])} · {_('longest: {n}', n=best)}")
    return lines


def which_file(state: State) -> Page:
    how = Text(_("Type the name of an export or a saved game, or drag the file here."))
    question = Question("import", 1000).doing(_import)
    return Page("import", _("Import games"), [how], question=question)


def _import(state: State, path: str) -> None:
    if not path.strip():
        raise UserError(_("Type the name of a file first."))
    state.pages.close()
    state.tell(_("Checking the games…"), stays=True)
    state.do(effects.Import(path))


def finished_games(state: State, before: int | None = None) -> Steps[Page]:
    found = yield from ask(requests.Games(before, every=True), events.Games)
    zone = state.profile.zone
    choices = [tournament_results.way_to(each, zone) for each in found.tournaments]
    for game in found.games:
        # A challenge's score comes first, where a narrow screen cannot cut it off.
        score = f"{game.challenge.good}/{game.challenge.choices}" if game.challenge else ""
        facts = phrases.dotted([score, summed_up(game)])
        when = phrases.moment(game.ended, zone)
        choices.append(Choice(when, do(finished_game, game), facts, theirs=True))
    if found.more and found.games:
        choices.append(Choice(_("Older games"), do(finished_games, found.games[-1].game)))
    return listing(f"games {before}", _("Your finished games"), choices, _("Nothing here yet."))


def finished_game(state: State, game: events.PastGame) -> Page:
    lines: list[Text | Grid] = [Text(it, "strong") for it in summed_up(game).split(" · ")]
    if game.void:
        lines.append(Text(_("This game was voided, and counts for nobody.")))
    elif _label(game):
        lines.append(Text(why_no_place(game.part)))
    if game.part in COUNTED:
        own = [_("Chips {chips}", chips=phrases.signed(game.chips))]
        own += [phrases.good_choices(game.good, game.graded)] if game.graded else []
        lines.append(Text(" · ".join(own)))
    if len(game.stacks) == len(game.names):
        lines += [Text(), _places(game), Text()]
    else:
        lines.append(Text(phrases.with_commas(map(words.past_name, game.names))))
    lines.append(Text(option_words.house_rules(TableOptions(game.rules)) or _("Standard rules.")))
    if game.server:
        lines.append(Text(_("Played at {server}.", server=game.server), "faint"))
    has_rounds = game.winners and game.part != "lesson"
    choices = [review(game.game), save(game.game)] if has_rounds else []
    if state.session and state.session.alone and game.part != "lesson":
        label = _("Count this game again") if game.void else _("Leave this game out")
        choices.append(Choice(label, do(_void, game.game, not game.void)))
    return Page("past game", phrases.moment(game.ended, state.profile.zone), [*lines], choices)


def _places(game: events.PastGame) -> Grid:
    stacks = game.stacks
    seats = sorted(range(len(stacks)), key=lambda seat: -stacks[seat])
    places = [1 + sum(each > own for each in stacks) for own in stacks]
    rows = [
        [f"{places[seat]}  {isolated(words.past_name(game.names[seat]))}", str(stacks[seat])]
        for seat in seats
    ]
    is_own = game.part in ("played", "stood_in") and game.seat in seats
    you = seats.index(game.seat or 0) if is_own else None
    return Grid([_("Name"), _("At the end")], rows, you=you)


def review(game: int) -> Choice:
    return Choice(_("Review"), do(reviews.show, game, 1, True), name="review")


def save(game: int) -> Choice:
    return Choice(_("Save"), do(transfers.save, game))


def held_game(command: str) -> Page:
    how = _("To get the file, run this on your own machine within an hour:")
    copy = Choice(_("Copy the command"), Copy(command))  # It may take more than one row.
    return Page("held game", _("Save"), [Text(how), Text(command, "command")], [copy])


def summed_up(game: events.PastGame) -> str:
    """Sum a game up. What matters most comes first, since a narrow screen shortens it."""
    facts = [_label(game)]
    if challenge := game.challenge:
        facts.append(_("Challenge of {date}", date=challenge.date))
    else:
        facts.append(_("place {n}", n=game.place) if game.place else "")
        won = [words.past_name(it) for seat, it in enumerate(game.names) if seat in game.winners]
        facts.append(_("won by {names}", names=phrases.listed(won)) if won else "")
    return phrases.dotted(facts)


def _label(game: events.PastGame) -> str:
    if game.void:
        return _("void")
    if game.challenge and game.challenge.again:
        return _("second try")
    labels = {
        "stood_in": _("a bot played"),
        "absent": _("a bot played"),
        "shared": _("seat changed"),
        "left": _("left"),
        "unfinished": _("unfinished"),
        "watched": _("watched"),
        "lesson": _("lesson"),
    }
    return labels.get(game.part, "")


def why_no_place(part: str | None) -> str:
    reasons: dict[str | None, str] = {
        "stood_in": _("A bot played most of your cards, so it counts with no place."),
        "left": _("You left this game, so it counts with no place."),
        "absent": _("You made no move in this game, so it does not count for you."),
        "shared": _("This seat changed hands. A game counts only where you played most of it."),
    }
    return reasons.get(part, _("It is in no total, chart or streak."))


def forget(state: State) -> Page:
    cost = _("Your standings, settings and list of games on this server will be gone for good.")
    delete = Choice(_("Delete me from this server"), do(State.send, requests.Forget()))
    return are_you_sure("forget", cost, delete)
