"""Bring the translation catalogues up to date with the source, and compile them.

python -m tools.catalogues
"""

import ast
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import sixes_client
from sixes_client.text.language import CATALOGUES, LANGUAGES

TRANSLATED = [language for language in LANGUAGES if language != "en"]


def sentences():
    """Babel's own extractor misses calls inside f-strings and inside other calls."""
    found = {}
    for path in sorted(Path(sixes_client.__file__).parent.rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if (name := getattr(call.func, "id", "")) in ("_", "_n", "_later"):
                texts = tuple(each.value for each in call.args[: 2 if name == "_n" else 1])
                found[texts if name == "_n" else texts[0]] = None
    return list(found)


def source_of(language):
    return CATALOGUES / language / "LC_MESSAGES" / "sixes.po"


def catalogue(language):
    with source_of(language).open("rb") as file:
        return read_po(file)


def compiled(messages):
    binary = BytesIO()
    write_mo(binary, messages)
    return binary.getvalue()


def update(language):
    path = source_of(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    old = catalogue(language) if path.exists() else Catalog(language, project="Sixes", fuzzy=False)
    known = {message.id: message.string for message in old if message.id}
    for text in known:
        del old[text]
    for text in sentences():
        old.add(text, known.get(text))
    with path.open("wb") as file:
        write_po(file, old, width=100, no_location=True)
    path.with_suffix(".mo").write_bytes(compiled(catalogue(language)))
    return [message.id for message in old if message.id and message.id not in known]


if __name__ == "__main__":
    for each in TRANSLATED:
        for missing in update(each):
            print(f"{each}: to translate: {missing}")
