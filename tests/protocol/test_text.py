import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixes_protocol.text import cells, clean, clip, name_key


@pytest.mark.parametrize("text", ["A&B <b>", "{0}", "%s", "李小龍", "José 🎴"])
def test_printable_text_stays_as_typed(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\x1b[31mred\x07", "[31mred"),
        ("one\r\ntwo\u2028three", "one two three"),
        ("\u202eevil\u2066", "evil"),
        ("\x9b2J", "2J"),
        ("Jose\u0301", "José"),
        ("\u0301a", "a"),
        ("\ue005", ""),
        ("x" + "\u0338" * 50, "x" + "\u0338" * 3),
    ],
    ids=ascii,
)
def test_nothing_that_a_terminal_obeys_is_kept(typed, shown):
    assert clean(typed) == shown


@given(st.text(), st.integers(0, 20))
def test_clean_text_has_no_controls_and_clips_to_fit(text, width):
    cleaned = clean(text)
    assert not any(unicodedata.category(each) in ("Cc", "Cf", "Co", "Zl") for each in cleaned)
    assert cells(clip(cleaned, width)) <= width


def test_width_is_in_cells():
    assert [cells(each) for each in ("Ana", "李小龍", "🎴", "q\u0301")] == [3, 6, 2, 1]


@pytest.mark.parametrize("twin", ["ANA", "A\u200bna", "Ana\u3164", "Ａｎａ", " ana "])
def test_names_that_look_alike_are_the_same(twin):
    assert name_key(twin) == name_key("Ana")
