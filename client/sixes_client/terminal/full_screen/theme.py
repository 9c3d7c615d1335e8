"""Styles by role. Nobody knows the terminal's background, so each colour is of middling
brightness, with a contrast of at least 3 to 1 on white and on near-black.
"""

_SHAPES = {
    "text": "",
    "row": "",
    "strong": "bold",
    "faint": "",
    "command": "bold",
    "accent": "bold",
    "chosen": "reverse bold",
    "chips": "",
    "alarm": "reverse bold",
    "warning": "bold",
    "good": "",
    "chat": "",
    **dict.fromkeys("DHSC", ""),
}
_RED, _BLUE, _GREEN, _GOLD, _GREY = "#ff005f", "#0087ff", "#00875f", "#af8700", "#808080"
_COLOURS = {
    "faint": _GREY,
    "command": _BLUE,
    "accent": _GOLD,
    "chips": _GOLD,
    "alarm": _RED,
    "warning": "#d75f00",
    "good": _GREEN,
    "chat": "#af5fd7",
}


def _theme(colours: dict[str, str]) -> dict[str, str]:
    return {role: f"{colours.get(role, '')} {shape}".strip() for role, shape in _SHAPES.items()}


THEMES = {
    "four-colour": _theme({**_COLOURS, "D": _BLUE, "H": _RED, "C": _GREEN}),
    "classic": _theme({**_COLOURS, "D": _RED, "H": _RED}),
    "no-colour": _theme({}),
}
