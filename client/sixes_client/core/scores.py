"""Who is ahead, as grids."""

from sixes_client.core.scenes import Grid
from sixes_client.core.state import Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol.view import View


def tonight(visit: Visit, view: View) -> Grid | None:
    if not view.tonight:
        return None
    rows = [
        [each.name, str(each.games), str(each.wins), phrases.signed(each.chips)]
        for each in view.tonight
    ]
    you = next((n for n, each in enumerate(view.tonight) if each.name == visit.name), None)
    return Grid([_("Name"), _("Games"), _("Wins"), _("Chips")], rows, _("Tonight"), you)
