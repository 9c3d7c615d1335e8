"""The player's settings."""

from functools import partial

from sixes_client.client import Client
from sixes_client.language import LANGUAGES, _
from sixes_client.pages.options import option, switch
from sixes_client.pages.page import Choice, Page, Question, Text
from sixes_client.play.look import mark
from sixes_protocol import requests
from sixes_protocol.text import NAME_CELLS, cells, clean, name_key


def settings(client: Client) -> Page:
    now, prefer = client.preferences, client.prefer
    decks = {"french": _("French"), "spanish": _("Spanish")}
    themes = {
        "four-colour": _("four colours"),
        "classic": _("classic"),
        "no-colour": _("no colour"),
    }
    choices = [
        Choice(_("Name"), partial(client.open, _name), _my_name(client), theirs=True),
        option(
            client,
            _("Language"),
            list(LANGUAGES),
            client.language,
            lambda code: prefer(language=code),
            lambda code: LANGUAGES.get(code, LANGUAGES["en"]),
        ),
        option(
            client,
            _("Deck"),
            list(decks),
            client.deck,
            lambda deck: prefer(deck=deck),
            decks.__getitem__,
        ),
        switch(_("Bell"), now.bell, lambda on: prefer(bell=on)),
        switch(_("Play a forced card for me"), now.autoplay, lambda on: prefer(autoplay=on)),
    ]
    if not client.surroundings.plain:
        choices[3:3] = [
            option(
                client,
                _("Theme"),
                list(themes),
                now.theme,
                lambda theme: prefer(theme=theme),
                themes.__getitem__,
            ),
            switch(_("Motion"), now.motion, lambda on: prefer(motion=on)),
        ]
    sample = Text("  ".join(map(mark, ("AD", "JH", "QS", "KC"))))
    return Page("settings", _("Settings"), client.back, choices=choices, after=[sample])


def _my_name(client: Client) -> str:
    if client.session and client.session.name:
        return client.session.name
    return client.machine.name(client.preferences) if client.machine else ""


def _name(client: Client) -> Page:
    how = _("A name takes up to {n} letters.", n=NAME_CELLS)

    def rename(typed: str) -> None:
        name, session = clean(typed), client.session
        if not name_key(name) or cells(name) > NAME_CELLS:
            client.remark = how
            return
        client.back()
        client.prefer(name=name)
        if client.machine and not session:
            client.machine.given_name = None
        if session and session.view:
            client.remark = _("Your new name is for your next visit.")
        elif session:
            session.send(requests.Rename(name))

    question = Question(rename, 2 * NAME_CELLS, start=_my_name(client))
    return Page("name", _("Name"), client.back, [Text(how)], question=question)
