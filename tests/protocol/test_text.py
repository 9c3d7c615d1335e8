import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixes_protocol.text import cells, clean, clip, name_key, printable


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


@pytest.mark.parametrize("joined", ["क्" * 300, "👨\u200d" * 300], ids=["letters", "emoji"])
def test_joining_does_not_hide_a_names_length(joined):
    assert cells(clean(joined)) >= 300


@pytest.mark.parametrize("twin", ["ANA", "A\u200bna", "Ana\u3164", "Ａｎａ", " ana "])
def test_names_that_look_alike_are_the_same(twin):
    assert name_key(twin) == name_key("Ana")


@pytest.mark.parametrize("typed", ["👩‍🚀", "👍🏽", "می‌خواهم", "❤️", "1️⃣", "🇪🇸", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "👩🏽‍❤️‍👨🏻"])
def test_an_emoji_or_a_joined_word_stays_as_typed_and_only_a_terminal_simplifies_it(typed):
    assert clean(f" {typed} ") == typed
    assert name_key(typed) == name_key(printable(typed))
    assert not set(printable(typed)) & set("\u200c\u200d\ufe0f🏽")


@pytest.mark.parametrize("typed", ["A\u200dna", "\u200dAna", "Ana \ufe0f", "Ana\U000e0061"])
def test_a_joiner_with_nothing_to_join_is_dropped(typed):
    assert clean(typed) == "Ana"


def test_joiners_cannot_be_piled_up():
    assert clean("é" + "\u200d" * 100) == "é\u200d"
