"""A tournament's results: its standings, its podium, and a file of them."""

from datetime import datetime, tzinfo

from sixes_client.core import effects, words
from sixes_client.core.intents import do
from sixes_client.core.scenes import Choice, Finisher, Grid, Page, Podium, Text
from sixes_client.core.state import State, Steps, ask
from sixes_client.text import phrases
from sixes_client.text.language import _, _n
from sixes_protocol import events, requests
from sixes_protocol.spreadsheet import results_csv


def podium(standings: list[events.Entrant]) -> Podium:
    """Build the podium from those who played a game themselves, if anyone did."""
    played = [each for each in standings if each.games > each.stood_in] or standings
    finishers = []
    for each in played[:3]:
        count = 1 if each.points == 1 else 2
        score = _n("{points} point", "{points} points", count, points=phrases.decimal(each.points))
        finishers.append(Finisher(each.place, words.name_in_a_list(each), [], each.you, score))
    winners = [words.name_in_a_list(each) for each in played if each.place == played[0].place]
    if len(winners) > 1:
        headline = _("{names} share the tournament.", names=phrases.some_names(winners))
    elif finishers[0].you:
        headline = _("You win the tournament!")
    else:
        headline = _("{name} wins the tournament.", name=winners[0])
    games = max(each.games for each in standings)
    players = _n("{n} player", "{n} players", len(standings))
    reason = _n("{players}, {n} game.", "{players}, {n} games.", games, players=players)
    return Podium(headline, reason, finishers)


def way_to(past: events.PastTournament, zone: tzinfo | None) -> Choice:
    """Return a tournament's row in the list of a player's games."""
    place = _("place {n} of {players}", n=past.place, players=past.entrants)
    part = place if past.place else _("you organised it")
    what = f"{_('Tournament {code}', code=past.code)} · {part}"
    return Choice(phrases.moment(past.ended, zone), do(_past_page, past.id), what, theirs=True)


def _past_page(state: State, number: int) -> Steps[Page]:
    results = yield from ask(requests.Results(number=number), events.Results)
    standings = results.standings
    title = _("Tournament {code}", code=results.code)
    save = save_choice(results.code, results.ended, standings)
    best = podium(standings) if standings else None
    return Page("past tournament", title, [*standings_lines(standings)], [save], podium=best)


def save_choice(code: str, ended: float | None, standings: list[events.Entrant]) -> Choice:
    # The standings are not an argument, or every one of them would be in the intent's name.
    def save(state: State) -> None:
        letters = "".join(filter(str.isalnum, code))
        day = datetime.fromtimestamp(ended, state.profile.zone) if ended else state.moment
        state.do(effects.SaveFile(f"sixes-{letters}-{day.date()}", ".csv", results_csv(standings)))

    return Choice(_("Save as CSV"), do(save), name="save")


def standings_lines(standings: list[events.Entrant], most: int | None = None) -> list[Grid | Text]:
    """Return the grid, and under it the meaning of any mark."""
    lines: list[Grid | Text] = [standings_grid(standings, most)]
    if any(each.stood_in for each in standings):
        lines.append(Text(_("* A bot played most of a game, which scored nothing."), "faint"))
    return lines


def standings_grid(standings: list[events.Entrant], most: int | None = None) -> Grid:
    """Return the best so many, and the player wherever they stand."""
    shown = [*standings[:most], *(it for it in standings[most or len(standings) :] if it.you)]
    digits = max((len(str(each.place)) for each in shown), default=1)
    rows = [
        [
            _entrant(each, digits),
            phrases.decimal(each.points),
            phrases.signed(each.chips),
            f"{each.games}*" if each.stood_in else str(each.games),
        ]
        for each in shown
    ]
    you = next((n for n, each in enumerate(shown) if each.you), None)
    return Grid([_("Name"), _("Points"), _("Chips"), _("Games")], rows, _("Standings"), you)


def _entrant(entrant: events.Entrant, digits: int) -> str:
    label = f"{entrant.place:<{digits}}  {words.name_in_a_list(entrant)}"
    if entrant.withdrawn:
        return f"{label} · {_('withdrew')}"
    return f"{label} · {_('offline')}" if entrant.offline else label
