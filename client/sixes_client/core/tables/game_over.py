"""The end of a game, and the score so far: tonight's, or that of the table's tournament."""

from msgspec.structs import replace

from sixes_client.core import intents, words
from sixes_client.core.coach import reviews
from sixes_client.core.intents import do
from sixes_client.core.pages import new_table
from sixes_client.core.pages.parts import room, send
from sixes_client.core.results import records_pages, standings_page
from sixes_client.core.results.tournament_results import standings_grid
from sixes_client.core.scenes import Choice, Finisher, Grid, Page, Podium, Text
from sixes_client.core.state import Session, State, Table
from sixes_client.core.tables import between_games, turns
from sixes_client.core.tournaments import tournament_pages
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events, requests
from sixes_protocol.view import View

_AGAIN = send(requests.Start())
_LEAVE = intents.Leave("table")
_AT_A_TABLE = 8  # The standings have this many rows beside a table.


def page(session: Session, view: View, now: float) -> Page:
    leave = Choice(_("Leave"), _LEAVE, name="leave")
    if view.lesson:
        choices = [new_table.play_bots(), Choice(_("Take the lesson again"), _AGAIN), leave]
        return Page("lesson over", _("You know how to play"), choices=choices, back=_LEAVE)
    looking_back = [Choice(_("Figures"), intents.Open("figures"), name="figures")]
    if view.game_number is not None:
        looking_back.insert(0, records_pages.review(view.game_number))
    id = "game over"
    if session.tournament and session.tournament.code == view.tournament:
        snapshot = session.tournament.snapshot
        choices = [
            *tournament_pages.next_game(snapshot),
            *tournament_pages.watch(session, snapshot),
            Choice(_("Tournament"), intents.Open("tournament"), name="tournament"),
            *tournament_pages.organising(snapshot),
            *looking_back,
        ]
        id += f" {tournament_pages.stage(snapshot)}"
        status = tournament_pages.status(session.tournament, now)
    else:
        choices = [Choice(_("Rematch"), _AGAIN, name="rematch")] if turns.may_go_on(view) else []
        for offer in between_games.seat_choices, between_games.crowd_choices, between_games.ready:
            choices += offer(session, view)
        choices += [*between_games.options(view), *looking_back, leave]
        who_starts = _("{name} can start a rematch.", name=view.name(view.host))
        status = "" if view.hostless else between_games.status(session, view, who_starts)
    after = [Text(status, "strong")] if status else []
    more = {"podium": _podium(view), "after": after, "chat": not session.alone}
    return room(id, _("Game over"), _how_you_did(view), choices, **more)


def _how_you_did(view: View) -> list[Text]:
    lines = []
    summary = view.game_over.summary if view.game_over else None
    if view.seat is not None and words.final_names(view)[view.seat] == view.name(view.seat):
        chips = view.game.chips[view.seat]
        counted = summary.seats[view.seat] if summary else None
        finished = _(
            "You finished in place {n} of {players}, with {chips} ({change}).",
            n=view.game.place_of(view.seat),
            players=view.rules.players,
            chips=phrases.chips(chips),
            change=phrases.signed(counted.chips if counted else chips - view.rules.chips),
        )
        if counted and counted.part not in (None, "played"):
            finished = records_pages.why_no_place(counted.part)
        lines.append(Text(finished))
        if own := words.own_summary(view):
            good = phrases.good_choices(own.good or 0, own.choices)
            lines.append(Text(f"{good}. {words.what_others_get(own)}"))
    seats = enumerate(summary.seats if summary else ())
    stood_in = [seat for seat, each in seats if each.stood_in and seat != view.seat]
    if stood_in:
        names = phrases.listed([words.final_names(view)[seat] for seat in stood_in])
        lines.append(Text(_("A bot played most of this game for {names}.", names=names)))
        lines.append(Text(_("Such a game gives no place, win or points."), "faint"))
    if summary and summary.best is not None:
        lines.append(Text(_("{name} played best.", name=words.final_names(view)[summary.best])))
    return lines


def last_game(state: State) -> Page | None:
    if state.table is None or state.table.view.game_over is None:
        return None
    return replace(page(state.here, state.table.view, state.now), back=intents.Back())


def figures(state: State) -> Page | None:
    """Build the tables of figures that lie one step behind the end of a game."""
    if state.table is None or (view := state.table.view).game_over is None:
        return None
    summary = view.game_over.summary
    lines = _summary(view, summary) if summary else []
    score = score_so_far(state.here, view)
    if score and (view.tournament or sum(each.games for each in view.tonight) > 1):
        lines += [Text(), score]
    choices = [] if view.game_number is None else [records_pages.save(view.game_number)]
    return Page("figures", _("Figures"), [*lines], choices)


def _podium(view: View) -> Podium:
    game = view.game
    names = words.final_names(view)
    history = [[view.rules.chips] * view.rules.players, *view.history]
    if history[-1] != game.chips:  # Sudden death has cut the last round short.
        history.append(game.chips)
    finishers = [
        Finisher(
            game.place_of(seat),
            names[seat],
            [chips[seat] for chips in history],
            you=seat == view.seat,
            score=phrases.chips(game.chips[seat]),
        )
        for seat in sorted(range(view.rules.players), key=game.place_of)
    ]
    return Podium(words.game_won(view), words.why_it_ended(view), finishers)


def _summary(view: View, summary: events.GameSummary) -> list[Grid | Text]:
    names = words.final_names(view)
    order = sorted(range(view.rules.players), key=view.game.place_of)
    judged = any(each.good is not None for each in summary.seats)
    headings = [_("Name"), _("Pots"), _("Won"), _("Paid"), _("Good")][: 4 + judged]
    rows = []
    for seat in order:
        own = summary.seats[seat]
        good = "-" if own.good is None else f"{own.good}/{own.choices}"
        rows.append([names[seat], str(own.pots), str(own.won), str(own.paid), good][: 4 + judged])
    you = None if view.seat is None else order.index(view.seat)
    lines: list[Grid | Text] = [Grid(headings, rows, you=you)]
    if summary.best is not None:
        lines.append(Text(_("{name} played best.", name=names[summary.best]), "strong"))
    elif summary.no_best == "few_choices":
        lines.append(Text(_("Too few choices to say who played best.")))
    elif summary.no_best == "close":
        lines.append(Text(_("Too close to say who played best.")))
    if judged:
        lines.append(Text(phrases.good_explained(), "faint"))
    return lines


def score_so_far(session: Session, view: View) -> Grid | None:
    if session.tournament and session.tournament.code == view.tournament:
        return standings_grid(session.tournament.snapshot.standings, most=_AT_A_TABLE)
    return tonight(view.tonight)


def tonight(scores: list[events.Score]) -> Grid | None:
    if not scores:
        return None
    rows = [
        [words.name_in_a_list(each), str(each.games), str(each.wins), phrases.signed(each.chips)]
        for each in scores
    ]
    you = next((n for n, each in enumerate(scores) if each.you), None)
    return Grid([_("Name"), _("Games"), _("Wins"), _("Chips")], rows, _("Tonight"), you)


def scores(state: State) -> Page:
    session = state.here
    score = score_so_far(session, session.table.view) if session.table else None
    lines: list[Grid | Text] = [score] if score else []
    if session.tournament and (earlier := tonight(session.tournament.snapshot.tonight)):
        lines += [Text(), earlier] if lines else [earlier]
    choices = _reviews(state.table) if state.table else []
    choices += standings_page.choices()
    return Page("score", _("Scores and review"), [*lines], choices)


def _reviews(table: Table) -> list[Choice]:
    view = table.view
    if view.phase == "playing" and view.history and view.game_number is not None:
        review = do(reviews.show, view.game_number, view.game.round - view.game.in_play)
        return [Choice(_("Review the last round"), review)]
    if table.last_game is None:
        return []
    return [
        replace(records_pages.review(table.last_game), label=_("Review the last game")),
        replace(records_pages.save(table.last_game), label=_("Save the last game")),
    ]
