import re
from string import Formatter

import pytest

from sixes_client import cli
from sixes_client.commands import launch
from sixes_client.core.preferences import Preferences
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.text.complaints import complaint
from sixes_client.text.language import _n, language_of, speak
from sixes_protocol import events, requests
from sixes_protocol.errors import Code
from sixes_protocol.rules import Rules
from sixes_server.tables.seats.seating import BOT_NAMES
from tests.client.every_screen import NAMES, every_screen
from tests.harness.people import Person
from tools.catalogues import TRANSLATED, catalogue, compiled, sentences, source_of


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}", text.lower()))


def vocabulary(language):
    texts = (
        form for message in catalogue(language) if message.id for form in forms(message.string)
    )
    return words_in(re.sub(r"\{\w+\}", " ", " ".join([*texts, *BOT_NAMES])))


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_catalogue_is_whole_and_compiled(language):
    messages = catalogue(language)
    assert {each.id for each in messages if each.id} == set(sentences())
    for message in list(messages)[1:]:
        for english, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert translated
            assert blanks(translated) == blanks(english)
    assert source_of(language).with_suffix(".mo").read_bytes() == compiled(messages)


@pytest.mark.parametrize("plain", [False, True], ids=["screen", "line mode"])
@pytest.mark.parametrize("language", TRANSLATED)
def test_a_whole_game_holds_no_untranslated_word(server, language, plain):
    table = requests.Create(Rules(chips=3), turn_seconds=0)
    still = Preferences(motion=False)  # A chip in flight covers a letter, and splits a word.
    looks = {"language": language, "plain": plain, "preferences": still}
    ana, shown = Person(server, destination=table, start=True, **looks), []

    def look():
        shown.append(ana.said[-2000:] if plain else ana.sees())
        return ana.view.phase == "over" and not ana.result

    ana.play_until(look)
    text = ana.said if plain else " ".join(shown)
    assert words_in(text) - vocabulary(language) <= {"ana", ana.view.code.lower()}
    assert {"es": "bote", "eo": "poton"}[language] in words_in(text)


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_screen_holds_an_untranslated_word(language):
    theirs = " ".join(
        [
            *NAMES,
            NAMES[1][:-1],  # as it is granted to a namesake
            "José Ana Violeta NAME ssh Español Esperanto Who has it and a line long enough to be"
            " wrapped",
        ]
    )
    known = vocabulary(language) | words_in(theirs)
    still = Preferences(motion=False)
    for name, person in every_screen(language=language, size=(120, 45), preferences=still):
        text = re.sub(r"\S*…|\b[CDFHJKMNPRTVWXY]{4,6}\b", "", person.sees())
        assert words_in(text) <= known, name


def test_every_error_code_has_its_own_sentence():
    speak("es")
    assert not [code for code in Code if "dice" in complaint(events.Error(code, ""))]


def test_plurals():
    speak("eo")
    assert [_n("{n} chip", "{n} chips", n) for n in (0, 1, 2)] == [
        "0 ĵetonoj",
        "1 ĵetono",
        "2 ĵetonoj",
    ]


def test_spanish_brings_the_spanish_deck_until_another_is_chosen(server):
    ana = Person(server, destination=requests.Lesson(), language="es", plain=True)
    assert "6 y rey de oros" in ana.said
    assert "sota de bastos" in ana.type("mano")
    for label in ("menú", "Ajustes", "Baraja", "francesa", "Idioma", "Esperanto"):
        ana.type(label) if label == "menú" else ana.pick(label)
    assert "fanto de trefoj" in ana.type("mano")


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES", "LC_ALL": "eo.utf8"}, "eo"),
        ({"LANGUAGE": "ca:es", "LANG": "fr_FR"}, "es"),
    ],
)
def test_the_language_comes_from_the_locale(environment, language):
    assert language_of(environment) == language


def test_the_systems_language_counts_only_where_the_environment_names_none(monkeypatch, capsys):
    def complaint_of_a_missing_file():
        assert cli.main(["verify", "missing.json"]) != 0
        return capsys.readouterr().err

    monkeypatch.setattr(launch, "user_locale", lambda: "es_MX")
    assert "Cannot read" in complaint_of_a_missing_file()
    monkeypatch.delenv("LANG")
    assert "No se puede leer" in complaint_of_a_missing_file()


@pytest.mark.parametrize(
    ("environment", "wanted"),
    [
        ({"TERM": "xterm"}, Capabilities()),
        ({"LANG": "C"}, Capabilities(ascii=True)),
        *(({"LANG": name}, Capabilities()) for name in ("en_IN", "es_CU", "eo", "C.utf8")),
        ({"LANG": "es_ES.UTF-8@euro"}, Capabilities()),
        ({"LANG": "es_ES.ISO-8859-1"}, Capabilities(ascii=True)),
        ({"LANG": "es_ES@euro"}, Capabilities(ascii=True)),
        ({"NO_COLOR": "1"}, Capabilities(colours=0)),
        ({"TERM": "dumb"}, Capabilities(plain=True)),
        ({"TERM": "linux"}, Capabilities(ascii=True, colours=16)),
    ],
)
def test_what_a_terminal_can_do(environment, wanted):
    assert Capabilities.of(environment, plain=False, ascii=False) == wanted


# A screen can send each of these, and the server can answer it with `not_now` and no cause.
@pytest.mark.parametrize(
    "refused",
    [
        "add_bot", "claim", "configure", "configure_tournament", "end_tournament", "enter",
        "give_seat", "hand_over", "hint", "hold", "join", "make_tournament", "next_game", "pause",
        "queue", "ready", "remove_bot", "remove_entrant", "resume", "say", "stand_in", "start",
    ],
)  # fmt: skip
def test_a_refusal_for_now_never_gives_its_cause_in_the_servers_english(refused):
    speak("es")
    said = complaint(events.Error("not_now", "In English.", request=refused))
    assert words_in(said) <= vocabulary("es")
