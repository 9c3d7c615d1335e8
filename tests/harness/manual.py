"""The project's own documents, whose examples are tests."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name, language):
    """The page's first block of code in that language."""
    return re.search(rf"(?s)```{language}\n(.*?)```", page(name))[1]
