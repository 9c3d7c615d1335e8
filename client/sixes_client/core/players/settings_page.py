"""The player's settings."""

from sixes_client.core.intents import do
from sixes_client.core.pages.fields import Field
from sixes_client.core.players import changing_device
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import State
from sixes_client.text.language import LANGUAGES, _
from sixes_client.text.notation import mark
from sixes_protocol.text import NAME_CELLS


def settings(state: State) -> Page:
    choices = [Choice(_("Name"), do(name), _my_name(state), theirs=True)]
    choices += [field.choice() for field in fields(state)]
    if state.session and not state.session.alone:
        choices.append(Choice(_("Move to another machine"), do(changing_device.show_code)))
        choices += changing_device.ways_back(state.session)
    sample = Text("  ".join(map(mark, ("AD", "JH", "QS", "KC"))))
    return Page("settings", _("Settings"), choices=choices, after=[sample])


def fields(state: State) -> list[Field]:
    now = state.preferences
    decks = {"french": _("French"), "spanish": _("Spanish")}
    themes = {
        "four-colour": _("four colours"),
        "classic": _("classic"),
        "no-colour": _("no colour"),
    }
    papers = {"": _("automatic"), "dark": _("dark"), "light": _("light")}
    looks = [
        Field("theme", _("Theme"), list(themes), now.theme, themes.__getitem__),
        Field("background", _("Background"), list(papers), now.background, papers.__getitem__),
        Field.switch("motion", _("Motion"), now.motion),
    ]
    if not state.profile.browser:
        uses = {True: _("clicks"), False: _("selects text")}
        looks.append(Field("mouse", _("Mouse"), list(uses), now.mouse, uses.__getitem__))
    bell = _("Sound and vibration") if state.profile.browser else _("Bell")
    return [
        Field("language", _("Language"), list(LANGUAGES), state.language, LANGUAGES.__getitem__),
        Field("deck", _("Deck"), list(decks), state.deck, decks.__getitem__),
        *(looks if state.profile.visual else [Field.switch("terse", _("Fewer words"), now.terse)]),
        Field.switch("bell", bell, now.bell),
        Field.switch("autoplay", _("Play a forced card for me"), now.autoplay),
    ]


def name(state: State) -> Page:
    question = Question("name", 2 * NAME_CELLS, start=_my_name(state))
    return Page("name", _("Name"), [Text(name_rule())], question=question)


def name_rule() -> str:
    return _("A name takes up to {n} letters.", n=NAME_CELLS)


def _my_name(state: State) -> str:
    return (state.session and state.session.me.name) or state.own_name
