"""The project's own documents, whose examples are tests."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name, language):
    """The page's blocks of code in that language."""
    return re.findall(rf"(?s)```{language}\n(.*?)```", page(name))


def example(name, language):
    return examples(name, language)[0]
