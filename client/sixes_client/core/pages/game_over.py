"""The final standings, and the end of the lesson."""

from sixes_client.core import intents, turns, words
from sixes_client.core.pages import new_table, records
from sixes_client.core.scenes import MENU, Choice, Finisher, Page, Podium, Text
from sixes_client.core.state import Visit
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.view import View

_AGAIN, _LEAVE = intents.TableRequest(requests.Start()), intents.LeaveTable()


def page(visit: Visit, view: View) -> Page:
    leave = Choice(_("Leave"), _LEAVE, name="leave")
    if view.lesson:
        choices = [new_table.play_bots(), Choice(_("Take the lesson again"), _AGAIN), leave]
        return Page("lesson over", _("You know how to play"), choices=choices, back=_LEAVE)
    choices = [Choice(_("Rematch"), _AGAIN, name="rematch")] if turns.may_go_on(view) else []
    choices += [] if view.game_number is None else records.review_or_save(view.game_number)
    waiting = Text(_("{name} can start a rematch.", name=view.name(view.host)))
    return Page(
        "game over",
        _("Game over"),
        choices=[*choices, leave],
        back=MENU,
        podium=_podium(view),
        after=[] if turns.may_go_on(view) else [waiting],
        kind="room",
        selected=None,  # Enter is still being pressed.
        chat=visit.role != "solo",
    )


def _podium(view: View) -> Podium:
    game, names, players = view.game, words.final_names(view), view.rules.players
    history = [[view.rules.chips] * players, *view.history]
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
        for seat in sorted(range(players), key=game.place_of)
    ]
    return Podium(words.game_won(view), words.why_it_ended(view), finishers)
