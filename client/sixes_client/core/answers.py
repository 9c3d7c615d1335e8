"""Taking what the player has typed or picked: a question's answer, or a field's new value."""

import msgspec
from msgspec.structs import replace

from sixes_client.core import effects, visits
from sixes_client.core.address import address_and_code
from sixes_client.core.intents import Value
from sixes_client.core.pages import new_table, pace, settings_page
from sixes_client.core.pages.fields import Field
from sixes_client.core.presenter import present
from sixes_client.core.scenes import MENU, Page
from sixes_client.core.state import State, TableForm
from sixes_client.errors import UserError
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.text import NAME_CELLS, cells, clean, name_key


def answer(state: State, question: str, text: str) -> None:
    """An answer that will not do leaves the question open, with the reason."""
    page, visit = present(state).page, state.visit
    if page is None or page.question is None or page.question.name != question:
        return
    text = text[: page.question.longest]
    try:
        match question:
            case "address":
                visits.join(state, *address_and_code(text), typed=clean(text))
            case "code" if visit:
                visits.pursue(state, visit, visits.wish_for_code(text))
            case "password" if visit:
                visit.password = text
                visits.connect(state, visit)
            case "name":
                _rename(state, _name(text))
            case "newcomer" if visit:
                state.profile.login, state.profile.nameless = _name(text), False
                visits.connect(state, visit)
            case _:
                change(state, question, _field(state, question).typed(text))
    except UserError as error:
        state.tell(str(error))


def pick(state: State, field: str) -> None:
    state.pages.append(_field(state, field).picker())


def change(state: State, field: str, value: Value) -> None:
    if isinstance(state.top, Page):  # the field's picker
        state.pages.pop()
    if isinstance(form := state.top, TableForm):
        new_table.change(form, field, value)
    elif state.top == MENU:
        state.send(requests.Pace(float(value)))
    else:
        _prefer(state, field, value)


def _field(state: State, name: str) -> Field:
    """Of the form that is on top, or that is just under its picker."""
    form = next((page for page in reversed(state.pages) if not isinstance(page, Page)), None)
    fields = (
        new_table.fields(state, form)
        if isinstance(form, TableForm)
        else settings_page.fields(state)
    )
    return next(field for field in (*fields, pace.field(state)) if field and field.name == name)


def _prefer(state: State, name: str, value: Value) -> None:
    if name == "language":
        state.profile.given_language = None
    state.preferences = replace(state.preferences, **{name: value})
    if effects.SavePreferences in state.abilities:
        state.do(effects.SavePreferences(state.preferences))
    elif state.visit:
        state.send(requests.Prefer(msgspec.to_builtins(state.preferences)))


def _name(typed: str) -> str:
    if not name_key(name := clean(typed)) or cells(name) > NAME_CELLS:
        raise UserError(settings_page.name_rule())
    return name


def _rename(state: State, name: str) -> None:
    state.pages.pop()
    _prefer(state, "name", name)
    if state.visit is None:
        state.profile.given_name = None
    elif state.visit.code:
        state.tell(_("Your new name is for your next visit."))
    else:
        state.send(requests.Rename(name))
