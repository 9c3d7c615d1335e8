"""The form for a table, new or not, and for a tournament."""

from msgspec.structs import replace

from sixes_client.core import intents, option_words
from sixes_client.core.intents import Do, do
from sixes_client.core.pages import table_fields
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import State, TableForm
from sixes_client.core.state.page_stack import FormPurpose
from sixes_client.text.language import _
from sixes_protocol import requests
from sixes_protocol.options import TableOptions, differences, option_fields, options_shown_in
from sixes_protocol.requests import (
    Configure,
    ConfigureTournament,
    Create,
    CreateTournament,
    MakeTournament,
)

SOLO = Create(private=True, turn_seconds=0)
_ABOUT_THIS_TABLE = "options", "make tournament", "tournament options"


def play_bots() -> Choice:
    return Choice(_("Play against bots"), intents.SitDown(SOLO, start=True))


def with_house_rules() -> Choice:
    return Choice(_("Bots, with house rules"), form_for("solo"))


def form_for(purpose: FormPurpose) -> Do:
    return do(opened, purpose)


def opened(state: State, purpose: FormPurpose) -> TableForm:
    if state.session:  # The answer to the last form must not close this one.
        state.session.pending.cancel("form")
    if purpose == "tournament options" and state.session and state.session.tournament:
        snapshot = state.session.tournament.snapshot
        table = Create(**option_fields(options_shown_in(snapshot)))
        return TableForm(purpose, table, table, snapshot.games, games_begun=snapshot.game)
    if state.table and purpose in _ABOUT_THIS_TABLE:
        table = Create(**option_fields(state.table.view.options))
    else:
        names = table_fields.changeable(state, purpose)
        setting = state.preferences.hosted if purpose == "host" else state.preferences.table
        table = table_fields.recalled(setting, _usual(state, purpose), names)
    return TableForm(purpose, table, table)


def _usual(state: State, purpose: FormPurpose) -> Create:
    return SOLO if purpose == "solo" or (state.session and state.session.alone) else Create()


def _plain(state: State, form: TableForm) -> Create:
    usual = _usual(state, form.purpose)
    if form.purpose in _ABOUT_THIS_TABLE:  # A private table must not become public by the way.
        return replace(usual, private=form.start.private)
    return usual


def _reset(state: State) -> None:
    if form := state.pages.form:
        form.table = _plain(state, form)
        state.pages.close()


def page(state: State, form: TableForm) -> Page:
    title, done = _title_and_button(state, form)
    choices = [done, *(field.choice() for field in table_fields.first_fields(form))]
    if form.purpose == "make tournament":
        how = _(
            "Everyone here is entered, and plays every game, at as many tables as it takes."
            " The code stays the same."
        )
        return Page("new table", title, [Text(how)], choices)
    choices.append(
        Choice(_("More options"), intents.Open("more options"), about=_rest(state, form))
    )
    return Page("new table", title, choices=choices)


def _title_and_button(state: State, form: TableForm) -> tuple[str, Choice]:
    table = form.table
    match form.purpose:
        case "solo":
            return _("New table"), Choice(_("Deal"), intents.SitDown(table, start=True))
        case "host":
            return _("New table"), Choice(_("Open the table"), intents.Host(table))
        case "lobby":
            return _("New table"), Choice(_("Open the table"), intents.SitDown(table))
        case "options":
            label = _("Deal") if state.session and state.session.alone else _("Make these changes")
            changes = Configure(**differences(form.start, table))
            return _("Options"), Choice(label, do(_send, changes))
        case "tournament":
            create = intents.SitDown(CreateTournament(games=form.games, **option_fields(table)))
            return _("New tournament"), Choice(_("Open the tournament"), create)
        case "tournament options":
            request = ConfigureTournament(games=form.games, **differences(form.start, table))
            return _("Options"), Choice(_("Make these changes"), do(_send, request))
        case "make tournament":
            make = do(_send, MakeTournament(form.games))
            return _("Play a tournament"), Choice(_("Open the tournament"), make)


def _rest(state: State, form: TableForm) -> str:
    """Name whatever is unusual on the next page, so that nothing remembered comes as a surprise."""
    usual = _usual(state, form.purpose)
    unusual = [
        f"{field.label}: {field.shown}"
        for field in table_fields.further_fields(state, form)
        if field.name not in ("deck", "start", "rounds")
        and field.current != option_words.value_of(usual, field.name)
    ]
    return " · ".join(unusual) or _("Chips, stakes, hints and more.")


def more_options(state: State) -> Page:
    form = state.pages.form
    assert form is not None
    choices = [field.choice() for field in table_fields.further_fields(state, form)]
    if _plain(state, form) != form.table:
        choices.append(Choice(_("Back to the usual game"), do(_reset)))
    return Page("more options", _("More options"), choices=choices)


def _objection(state: State, form: TableForm) -> str:
    """Say why the form cannot be sent as it is, if it cannot."""
    rules = form.table.rules
    if rules.sudden_death and rules.ante >= rules.chips:
        return _(
            "With sudden death, this ante would end the game before a card is played. Give more"
            " chips, or a smaller ante."
        )
    seated = state.table.view.people_seated if state.table and form.purpose == "options" else 0
    if rules.players < seated:
        return _("{n} people are seated, so the table needs {n} players or more.", n=seated)
    return ""


def accept(state: State) -> bool:
    """Check and remember the form that is being sent, if one is. Return whether it may go."""
    form = state.pages.top
    if not isinstance(form, TableForm):
        return True
    if objection := _objection(state, form):
        state.tell(objection)
    elif form.purpose not in (*_ABOUT_THIS_TABLE, "host"):
        names = table_fields.changeable(state, form.purpose)
        setting = table_fields.remembered(state.preferences.table, form.table, names)
        if setting != state.preferences.table:
            state.prefer(table=setting)
    return not objection


def _send(state: State, request: Configure | ConfigureTournament | MakeTournament) -> None:
    if accept(state):
        state.send(request, "form")  # It stays open, so a refusal loses none of the changes.
        if state.here.alone:  # There is nobody to wait for.
            state.send(requests.Start())


def remember_hosted(state: State, options: TableOptions) -> None:
    """Keep the options of the table that the player hosts, for next time."""
    names = table_fields.changeable(state, "host")
    setting = table_fields.remembered("", Create(**option_fields(options)), names)
    if setting != state.preferences.hosted:
        state.prefer(hosted=setting)
