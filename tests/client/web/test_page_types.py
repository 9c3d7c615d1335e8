"""The browser's page is type-checked against the core. It is played in tests/browser."""

import re

from sixes_client.web.site import FOLDER
from tools import page_types


def test_the_pages_types_are_those_of_the_scene():
    """Run `python -m tools.page_types` after changing a scene or an intent."""
    assert page_types.FILE.read_text(encoding="utf-8") == page_types.declarations()


def test_the_style_sheets_need_nothing_that_an_older_television_lacks():
    lacking = r"\d(dv|sv|lv|cq)[whib]|:has\(|\s(translate|rotate|scale):|color-mix|subgrid"
    for sheet in FOLDER.glob("*.css"):
        assert re.findall(lacking, sheet.read_text(encoding="utf-8")) == [], sheet.name
