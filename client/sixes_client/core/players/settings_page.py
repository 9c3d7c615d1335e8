"""The player's settings."""

from typing import Any

from sixes_client.core.intents import Value, do
from sixes_client.core.pages.parts import Field
from sixes_client.core.players import changing_device
from sixes_client.core.scenes import Choice, Page, Question, Text
from sixes_client.core.state import State
from sixes_client.text import phrases
from sixes_client.text.language import LANGUAGES, _
from sixes_client.text.notation import mark
from sixes_protocol import requests
from sixes_protocol.text import NAME_CELLS


def settings(state: State) -> Page:
    def field(name: str, label: str, words: dict[Any, str] | None = None) -> Choice:
        words = words or {on: phrases.on_or_off(on) for on in (False, True)}
        # Until these two are chosen, they follow from the locale.
        current = getattr(state if name in ("language", "deck") else state.preferences, name)
        return Field(name, label, list(words), current, _prefer, words.__getitem__).choice()

    themes = {
        "four-colour": _("four colours"),
        "classic": _("classic"),
        "no-colour": _("no colour"),
    }
    papers = {"": _("automatic"), "dark": _("dark"), "light": _("light")}
    looks = [
        field("theme", _("Theme"), themes),
        field("background", _("Background"), papers),
        field("motion", _("Motion")),
    ]
    if not state.profile.browser:
        looks.append(field("mouse", _("Mouse"), {True: _("clicks"), False: _("selects text")}))
    name = (state.session and state.session.me.name) or state.own_name
    choices = [
        Choice(_("Name"), do(_ask_name, name), name, theirs=True),
        field("language", _("Language"), LANGUAGES),
        field("deck", _("Deck"), {"french": _("French"), "spanish": _("Spanish")}),
        *(looks if state.profile.visual else [field("terse", _("Fewer words"))]),
        field("bell", _("Sound and vibration") if state.profile.browser else _("Bell")),
        field("autoplay", _("Play a forced card for me")),
    ]
    if state.session and not state.session.alone:
        choices.append(Choice(_("Move to another machine"), do(changing_device.show_code)))
        choices += changing_device.ways_back(state.session)
    sample = Text("  ".join(map(mark, ("AD", "JH", "QS", "KC"))))
    return Page("settings", _("Settings"), choices=choices, after=[sample])


def _prefer(state: State, name: str, value: Value) -> None:
    if name == "language":
        state.profile.given_language = None
    state.prefer(**{name: value})


def _ask_name(state: State, name: str) -> Page:
    question = Question("name", 2 * NAME_CELLS, start=name).doing(_rename)
    return Page("name", _("Name"), [Text(changing_device.name_rule())], question=question)


def _rename(state: State, typed: str) -> None:
    name = changing_device.checked_name(typed)
    state.pages.close()
    state.prefer(name=name)
    if state.session is None:
        state.profile.given_name = None
    else:
        state.send(requests.Rename(name, at_table=state.table is not None))
