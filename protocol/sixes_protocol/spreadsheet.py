"""CSV that opens right in Excel and LibreOffice, and in which a player's name stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import structs

from sixes_protocol import events

Cell = str | float | None
RESULTS_COLUMNS = "place", "name", "points", "chips", "games", "stood_in"

# A spreadsheet takes a cell that begins with one of these for a formula, in either width.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_TRUTH_VALUES = ("true", "false", "verdadero", "falso")
# Beside a digit, these are read as part of a number, a time or a date, in English or Spanish.
_WORD_OF_A_FIGURE = re.compile(
    r"[ap]m|jan(uary)?|feb(ruary|rero)?|mar(ch|zo)?|a[pb]r(il)?|mayo?|jun(e|io)?|jul(y|io)?"
    r"|aug(ust)?|ago(sto)?|sep(t|tember|tiembre)?|oct(ober|ubre)?|nov(ember|iembre)?"
    r"|dec(ember)?|dic(iembre)?|ene(ro)?"
)
_LETTER_IN_A_FIGURE = re.compile(r"(?<=\d)([et](?=[-+]?\d)| ?[ap]$)")  # Examples are 1e5 and 3 p.


def rows_as_csv(headings: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> bytes:
    """Return a CSV file. Its byte-order mark tells Excel that the names are in UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    for row in rows:
        writer.writerow(_as_cell(row[name]) for name in headings)
    return text.getvalue().encode("utf-8-sig")


def _as_cell(value: Cell | list[str]) -> Cell:
    """Yes and no are 1 and 0, and a list is one cell."""
    if isinstance(value, list | str):
        return _as_text(value if isinstance(value, str) else ", ".join(value))
    return int(value) if isinstance(value, bool) else value


def results_csv(standings: Iterable[events.Entrant]) -> bytes:
    return rows_as_csv(RESULTS_COLUMNS, map(structs.asdict, standings))


def _as_text(cell: str) -> str:
    """Mark a cell as text, if a spreadsheet would convert it.

    Where the separator is a semicolon, as in Spain, each one in a name begins a cell too.
    """
    parts = cell.split(";")
    return ";".join(f"'{part}" if _would_be_converted(part) else part for part in parts)


def _would_be_converted(cell: str) -> bool:
    text = cell.lstrip(' "').casefold()
    if text.startswith(_FORMULA_SIGNS) or text in _TRUTH_VALUES:
        return True
    words = re.findall(r"[^\W\d]+", _LETTER_IN_A_FIGURE.sub("", text))
    return any(map(str.isdigit, text)) and all(map(_WORD_OF_A_FIGURE.fullmatch, words))
