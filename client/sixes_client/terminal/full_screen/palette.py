"""Every colour. A cell is an ink on a surface, and both are ours, so its contrast is known.

Each colour is given three times: exactly, as one of the 256, and as one of the 16. An ink comes in
three shades: for dark surfaces, for the felt, and for light ones. Tests hold them to 4.5 to 1.
"""

from functools import cache
from typing import Literal, NamedTuple

from sixes_protocol.cards import SUITS

TRUE_COLOUR = 2**24
Shade = Literal["dark", "felt", "light"]


class Scheme(NamedTuple):
    colours: int = 256  # The terminal has this many, or 0 for none.
    light: bool = False
    suits: tuple[str, ...] = ("orange", "red", "text", "green")  # Each suit has its ink.


SUIT_INKS = {
    "spanish": ("gold", "red", "blue", "green"),
    "four-colour": ("orange", "red", "text", "green"),
    "classic": ("red", "red", "text", "text"),
}

_ON_ANY: dict[str, tuple[Shade, str]] = {
    "felt": ("felt", "#0c5230 #005f00 ansigreen"),
    "place": ("felt", "#0a3f26 #005f5f ansigreen"),  # A card can go here.
    "face": ("light", "#fffdf6 #ffffff ansiwhite"),
    "marked": ("light", "#fff3b0 #ffffaf ansibrightyellow"),
    "rail": ("dark", "#111614 #121212 ansiblack"),  # It lies under a hand, whose cards are white.
    "idle": ("dark", "#363b40 #3a3a3a"),  # This card cannot be played.
    "back": ("felt", "#24468f #005f87 ansicyan"),
    # It marks whose turn it is, and the cursor.
    "call": ("light", "#ffd23f #ffd700 ansibrightyellow"),
    "alarm": ("dark", "#a3121c #af0000 ansired"),
}
SURFACES: dict[bool, dict[str, tuple[Shade, str]]] = {  # The key is whether the page is light.
    False: {
        "page": ("dark", "#111614 #121212 ansiblack"),
        "panel": ("dark", "#222a27 #262626 ansiblack"),
        **_ON_ANY,
    },
    True: {
        "page": ("light", "#fbf8ef #ffffff ansiwhite"),
        "panel": ("light", "#f0ebdc #eeeeee ansiwhite"),
        **_ON_ANY,
    },
}
_ONE_INK = ("call", "alarm", "back")  # These are colours enough.

_INKS: dict[Shade, dict[str, str]] = {
    "dark": {
        "text": "#f2f0e8 #eeeeee ansiwhite",
        "faint": "#a6b0ab #b2b2b2 ansigray",
        "gold": "#ffd23f #ffd700 ansibrightyellow",
        "orange": "#ffab5e #ffaf5f ansibrightyellow",
        "red": "#ff8c8c #ff8787 ansibrightred",
        "green": "#7ddf9c #87d787 ansibrightgreen",
        "blue": "#8cc4ff #87d7ff ansibrightcyan",
        "line": "#4b5651 #585858 ansibrightblack",
    },
    "felt": {
        "text": "#ffffff #ffffff ansiblack",
        "faint": "#a9d6ba #afd7af ansiblack",
        "gold": "#ffdd63 #ffff5f ansiblack",
        "orange": "#ffc48c #ffd7af ansiblack",
        "red": "#ffb8b8 #ffd7d7 ansiblack",
        "green": "#a9f0be #afffaf ansiblack",
        "blue": "#b5dbff #afd7ff ansiblack",
        "line": "#237049 #008700 ansiblack",
    },
    "light": {
        "text": "#16181a #121212 ansiblack",
        "faint": "#5b625f #585858 ansiblack",
        "gold": "#866100 #875f00 ansiblack",
        "orange": "#b04a00 #875f00 ansired",
        "red": "#c40f24 #d70000 ansired",
        "green": "#0c7235 #005f00 ansiblack",
        "blue": "#1550c0 #005fd7 ansiblue",
        "line": "#c4bfb0 #bcbcbc ansigray",
    },
}

# What drawing code asks for: an ink, and whether it is bold. A `line` is decoration, and not read.
ROLES = {
    **dict.fromkeys(("text", "row", "diagram"), ("text", False)),
    "strong": ("text", True),
    "faint": ("faint", False),
    "line": ("line", False),
    "command": ("blue", True),
    "accent": ("gold", True),
    "chips": ("gold", False),
    "warning": ("orange", True),
    "danger": ("red", True),
    "good": ("green", False),
    "chat": ("blue", False),
}


@cache
def style(scheme: Scheme, role: str, surface: str) -> str:
    """Return a style in prompt_toolkit's words. A role may also be a suit."""
    ink, bold = (scheme.suits[SUITS.index(role)], True) if role in SUITS else ROLES[role]
    if surface == "idle" and scheme.colours <= 16:  # With no grey, it would lose its shape.
        surface = "face"
    shade, paper = SURFACES[scheme.light and scheme.colours > 0][surface]
    weight = ["bold"] if bold else []
    if not scheme.colours:
        is_reversed = shade == "light" or surface in _ONE_INK
        return " ".join(["reverse", *weight] if is_reversed else weight)
    depth = (TRUE_COLOUR, 256, 16).index(scheme.colours)
    inks = _INKS[shade]["text" if surface in _ONE_INK and ink != "line" else ink]
    return " ".join([inks.split()[depth], f"bg:{paper.split()[depth]}", *weight])
