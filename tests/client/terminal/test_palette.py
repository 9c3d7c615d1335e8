"""Whatever must be read can be, on any terminal, and nothing rests on colour alone."""

import re
from itertools import product

import pytest

from sixes_client.core.preferences import Preferences
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.full_screen.palette import (
    ROLES,
    SUIT_INKS,
    SURFACES,
    TRUE_COLOUR,
    Scheme,
    style,
)
from sixes_protocol import requests
from sixes_protocol.cards import SUITS
from tests.harness.people import Person, text_of

ANSI = "black red green blue cyan gray brightred brightgreen brightyellow brightcyan white"
SIXTEEN = {
    "xterm": "000000 cd0000 00cd00 0000ee 00cdcd e5e5e5 ff0000 00ff00 ffff00 00ffff ffffff",
    "VGA": "000000 aa0000 00aa00 0000aa 00aaaa aaaaaa ff5555 55ff55 ffff55 55ffff ffffff",
}


def brightness(colour):
    parts = [int(colour[place : place + 2], 16) / 255 for place in (0, 2, 4)]
    red, green, blue = (
        each / 12.92 if each < 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in parts
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


@pytest.mark.parametrize("light", [False, True], ids=["dark", "light"])
@pytest.mark.parametrize(
    ("colours", "terminal"), [(TRUE_COLOUR, "xterm"), (256, "xterm"), (16, "xterm"), (16, "VGA")]
)
def test_every_ink_has_a_contrast_of_4_5_on_every_surface(colours, terminal, light):
    named = dict(zip(ANSI.split(), SIXTEEN[terminal].split(), strict=True))
    roles, poor = [*ROLES.keys() - {"line"}, *SUITS], []
    for suits, role, surface in product(SUIT_INKS.values(), roles, SURFACES[light]):
        pair = re.findall(r"(?:#|ansi)(\w+)", style(Scheme(colours, light, suits), role, surface))
        darker, lighter = sorted(brightness(named.get(each, each)) for each in pair)
        poor += [(role, surface, round(lighter / darker, 2))] * (lighter / darker < 4.5)
    assert sorted(set(poor)) == []


def test_the_256_are_colours_that_such_a_terminal_has():
    cube, greys = {0, 0x5F, 0x87, 0xAF, 0xD7, 0xFF}, range(8, 239, 10)
    for light, role in product((False, True), ROLES):
        for surface in SURFACES[light]:
            for colour in re.findall(r"#(\w+)", style(Scheme(256, light), role, surface)):
                parts = set(bytes.fromhex(colour))
                assert parts <= cube or (len(parts) == 1 and min(parts) in greys), colour


def ink_of(person, label):
    row = next(row for row in person.canvas().rows[::-1] if label in "".join(c.char for c in row))
    return bytes.fromhex(row["".join(c.char for c in row).index(label)].style[1:7])


def test_spanish_suits_have_their_own_colours(server):
    spanish = Preferences(deck="spanish")
    ana = Person(server, destination=None, preferences=spanish, colours=TRUE_COLOUR)
    oros, copas, espadas, bastos = (ink_of(ana, f"6{symbol}") for symbol in "◉∪†❢")
    assert oros[0] > oros[1] > 80 > oros[2]
    assert [max(each) == each[n] for each, n in ((copas, 0), (bastos, 1), (espadas, 2))] == [
        True
    ] * 3


@pytest.mark.parametrize(
    "looks",
    [{"preferences": Preferences(theme="classic")}, {"colours": 0}, {"colours": 16}],
    ids=["classic", "no colour", "16"],
)
def test_clubs_are_hollow_wherever_they_have_the_colour_of_spades(server, looks):
    assert Person(server, destination=None, **looks).notation.symbol("C") == "♧"


@pytest.mark.parametrize("size", [(40, 16), (80, 24), (120, 40)], ids=str)
def test_each_mark_on_the_table_is_a_shape_too(server, size):
    ana = Person(server, destination=requests.Lesson(), colours=0, size=size)
    ana.play_until(lambda: ana.to_move and len(ana.view.playable) > 1)
    ana.wait(1)
    screen = text_of(ana.canvas())
    yours = "┏" if size[0] > 100 else "+"
    assert screen.count(yours) >= 2
    assert screen.count("•") == 1
    assert "▶ Your turn" in screen
    assert re.search("▲|▶5♥", screen)


@pytest.mark.parametrize(
    ("environment", "wanted"),
    [
        ({"COLORTERM": "truecolor"}, Capabilities(colours=TRUE_COLOUR)),
        ({"COLORTERM": "truecolor", "TERM": "screen.xterm-256color"}, Capabilities()),
        ({"COLORTERM": "truecolor", "TERM": "xterm-256color", "STY": "1.pts"}, Capabilities()),
        ({"COLORTERM": "truecolor", "TERM": "tmux-256color"}, Capabilities(colours=TRUE_COLOUR)),
        ({"TERM": "screen.linux"}, Capabilities(colours=16, ascii=True)),
        ({"TERM": "xterm-16color"}, Capabilities(colours=16)),
        ({"COLORFGBG": "0;15"}, Capabilities(light=True)),
        ({"COLORFGBG": "15;default;0"}, Capabilities()),
    ],
)
def test_the_terminal_says_its_colours_and_its_background(environment, wanted):
    assert Capabilities.of(environment, plain=False, ascii=False) == wanted


def test_the_background_setting_beats_the_terminal(server):
    pages = [
        Person(server, destination=None, light=True, preferences=Preferences(background=chosen))
        for chosen in ("", "dark")
    ]
    assert [each.canvas().rows[12][0].style[-6:] for each in pages] == ["ffffff", "121212"]
