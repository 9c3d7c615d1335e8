"""The question before anything that cannot be taken back."""

from sixes_client.core.intents import Back
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.text.language import _


def are_you_sure(id: str, cost: str, *ways_on: Choice, no: str = "") -> Page:
    """Build a page that asks before a step.

    The way back comes first, so a doubled Enter does no harm.
    """
    choices = [Choice(no or _("Cancel"), Back()), *ways_on]
    return Page(id, _("Are you sure?"), [Text(cost)], choices)
