"""The browser's page is type-checked against the core. It is played in tests/browser."""

from tools import page_types


def test_the_pages_types_are_those_of_the_scene():
    """Run `python -m tools.page_types` after changing a scene or an intent."""
    assert page_types.FILE.read_text(encoding="utf-8") == page_types.declarations()
