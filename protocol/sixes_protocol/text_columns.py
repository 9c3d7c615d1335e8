"""A list of rows, or a few named figures, as columns of text for a person to read."""

from typing import Any

from sixes_protocol.text import cells, printable


def in_columns(answer: Any) -> str:
    if isinstance(answer, str):
        return answer
    if not answer:
        return "None."
    rows = answer.items() if isinstance(answer, dict) else [answer[0], *map(dict.values, answer)]
    texts = [[printable(_cell(value)) for value in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]
    padded = (
        (text + " " * (width - cells(text)) for text, width in zip(row, widths, strict=True))
        for row in texts
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "-"
    return "-" if value in (None, "") else str(value)
