"""A tournament's standings, as a grid."""

from sixes_client.core import words
from sixes_client.core.scenes import Grid, Text
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import events


def standings_lines(standings: list[events.Entrant], most: int | None = None) -> list[Grid | Text]:
    """Return the grid, and under it the meaning of any mark."""
    lines: list[Grid | Text] = [standings_grid(standings, most)]
    if any(each.stood_in for each in standings):
        lines.append(Text(_("* A bot played most of a game, which scored nothing."), "faint"))
    return lines


def standings_grid(standings: list[events.Entrant], most: int | None = None) -> Grid:
    """Return the best so many, and the player wherever they stand."""
    shown = [
        each for number, each in enumerate(standings) if most is None or number < most or each.you
    ]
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
