"""The final standings."""

from functools import partial

from sixes_client.client import Client
from sixes_client.language import _
from sixes_client.pages import leaving, records
from sixes_client.pages.menu import table_menu
from sixes_client.pages.new_table import SOLO
from sixes_client.pages.page import Choice, Page, Text
from sixes_client.play import words
from sixes_client.play.session import Session, Wish
from sixes_protocol import requests
from sixes_protocol.view import View


def final(client: Client, session: Session, view: View) -> Page:
    menu, leave = partial(client.open, table_menu), partial(leaving.leave_table, client)
    if view.lesson:
        return _after_lesson(client, session)
    game, names = view.game, words.final_names(view)
    lines = [Text(words.game_won(view), "strong"), Text(words.why_it_ended(view))]
    for seat in ranking(view):
        values = {"place": game.place_of(seat), "name": names[seat]}
        lines.append(
            Text(
                _("Place {place}: {name}, {chips}.", chips=words.chips(game.chips[seat]), **values)
            )
        )
    choices = []
    if view.hosting:
        choices.append(Choice(_("Rematch"), partial(session.send, requests.Start()), key="r"))
    if view.game_number is not None:
        choices.append(
            Choice(_("Review"), partial(records.review, client, view.game_number, 1), key="v")
        )
        choices.append(Choice(_("Save"), partial(records.save, client, view.game_number), key="s"))
    choices.append(Choice(_("Leave"), leave, key="l"))
    after = (
        [] if view.hosting else [Text(_("{name} can start a rematch.", name=view.name(view.host)))]
    )
    return Page("final", _("Game over"), menu, [*lines], choices, after=after, chat=True)


def ranking(view: View) -> list[int]:
    return sorted(range(view.rules.players), key=view.game.place_of)


def _after_lesson(client: Client, session: Session) -> Page:
    def play() -> None:
        wish = Wish(SOLO, start=True)
        if client.machine and client.visit and client.visit.alone:
            client.machine.solo(client, wish)  # on the server that keeps the player's record
        else:
            session.pursue(wish)

    leave = partial(leaving.leave_table, client)
    choices = [
        Choice(_("Play against bots"), play),
        Choice(_("Take the lesson again"), partial(session.send, requests.Start())),
        Choice(_("Leave"), leave),
    ]
    return Page("lesson over", _("You know how to play"), leave, choices=choices)
