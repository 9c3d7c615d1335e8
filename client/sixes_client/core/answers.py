"""Taking what the player has typed or picked: a question's answer, or a field's new value."""

from sixes_client.core import effects
from sixes_client.core.address import address_and_code, code_in
from sixes_client.core.intents import JoinServer, Value
from sixes_client.core.pages import table_fields
from sixes_client.core.pages.fields import Field
from sixes_client.core.players import changing_device, settings_page
from sixes_client.core.presenter import present
from sixes_client.core.scenes import Page
from sixes_client.core.sessions import destinations, invitation, sessions
from sixes_client.core.state import State
from sixes_client.core.state.progress import Transfer
from sixes_client.core.tables import menu
from sixes_client.core.tournaments import tournament_messages
from sixes_client.text import phrases
from sixes_client.text.language import _
from sixes_client.user_error import UserError
from sixes_protocol import requests
from sixes_protocol.codes import is_transfer_code, plain_code
from sixes_protocol.text import NAME_CELLS, cells, clean, name_key
from sixes_protocol.values import FORGOTTEN_NAME


def answer(state: State, question: str, text: str) -> None:
    """Act on a typed answer. One that will not do leaves the question open, with the reason."""
    page = present(state).page
    session = state.session
    if page is None or page.question is None or page.question.name != question:
        return
    text = text[: page.question.longest]
    try:
        match question:
            case "address":
                sessions.join(state, JoinServer(*address_and_code(text)), typed=clean(text))
            case "code" if not clean(text):
                raise UserError(_("Type the code first."))
            case "code" if session:
                destinations.pursue(state, session, sessions.destination_for_code(code_in(text)))
            case "import" if not clean(text):
                raise UserError(_("Type the name of a file first."))
            case "import":
                state.pages.close()
                state.tell(_("Checking the games…"), stays=True)
                state.do(effects.Import(text))
            case "announcement":
                tournament_messages.announce(state, text)
            case "password" if session:
                session.route.password = text
                sessions.connect(state, session)
            case "name":
                _rename(state, _name(text))
            case "someone else" if session and is_transfer_code(text):
                sessions.connect(
                    state,
                    sessions.start_afresh(state, session, sessions.destination_for_code(text)),
                )
            case "someone else" if session:
                changing_device.be_player(state, requests.NEW_PLAYER, _name(text))
            case "newcomer" if session and is_transfer_code(text):
                session.progress.destination = Transfer(plain_code(text))
                sessions.connect(state, session)
            case "newcomer" if session:
                state.profile.login = _name(text)
                state.profile.nameless = False
                sessions.connect(state, session)
            case _:
                change(state, question, _field(state, question).typed(text))
    except UserError as error:
        state.tell(str(error), stays=True)


def change(state: State, field: str, value: Value) -> None:
    state.pages.close_if(lambda page: isinstance(page, Page))  # That is the field's picker.
    if state.pages.form and state.pages.is_over_form:
        table_fields.change(state.pages.form, field, value)
    elif field == "network" and state.session:
        state.session.ways_in.host = str(value)
    elif field == "pace":
        state.send(requests.Pace(float(value)))
    else:
        _prefer(state, field, value)


def be_terse(state: State, wanted: bool) -> None:
    _prefer(state, "terse", wanted)
    state.tell(f"{_('Fewer words')}: {phrases.on_or_off(wanted)}.")


def _field(state: State, name: str) -> Field:
    """Find a field of the form that is open, or else of the settings or the menu."""
    form = state.pages.form
    if form and state.pages.is_over_form:
        fields = table_fields.first_fields(form) + table_fields.further_fields(state, form)
    else:
        fields = settings_page.fields(state)
    others = menu.pace_field(state), invitation.network_field(state.session)
    return next(field for field in (*fields, *others) if field and field.name == name)


def _prefer(state: State, name: str, value: Value) -> None:
    if name == "language":
        state.profile.given_language = None
    state.prefer(**{name: value})


def _name(typed: str) -> str:
    if is_transfer_code(typed):
        why = _("That is a private transfer code, not a name. Use “Enter a code” for it.")
        raise UserError(why)
    name = clean(typed)
    if not name_key(name) or name == FORGOTTEN_NAME:
        raise UserError(_("Type a name, so that the others know who you are."))
    if cells(name) > NAME_CELLS:
        raise UserError(settings_page.name_rule())
    return name


def _rename(state: State, name: str) -> None:
    state.pages.close()
    _prefer(state, "name", name)
    if state.session is None:
        state.profile.given_name = None
    else:
        state.send(requests.Rename(name, at_table=state.table is not None))
