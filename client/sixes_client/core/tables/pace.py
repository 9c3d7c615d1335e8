"""Changing the bots' speed in mid-game."""

from sixes_client.core.pages.fields import Field
from sixes_client.core.pages.table_fields import option_field
from sixes_client.core.state import State
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import requests


def field(state: State) -> Field | None:
    """Return the field for the bots' pace, if this player hosts a table with bots."""
    view = state.table.view if state.table else None
    if not (view and view.hosting):
        return None
    if not any(each and each.bot for each in view.sitters):
        return None
    return option_field(view.options, "pace")


def hurry(state: State, faster: bool) -> None:
    if (current := field(state)) is None:
        state.tell(_("Only the host of a table with bots can change their pace."))
        return
    now = float(current.current)
    beyond = [pace for pace in map(float, current.values) if (pace < now if faster else pace > now)]
    pace = min(beyond, key=lambda each: abs(each - now), default=now)
    state.tell(f"{current.label}: {phrases.seconds(pace)}")
    state.send(requests.Pace(pace))
