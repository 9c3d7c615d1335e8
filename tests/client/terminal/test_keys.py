from hypothesis import given
from hypothesis import strategies as st

from sixes_client.terminal.keys import LONGEST_PASTE, KeyParser, Mouse, Paste

STREAM = (
    "7é\r\n\x1b[A\x1bOB\x1b[3~\x1b[<0;5;9M\x1b[<0;5;9m\x1b[M !!"
    "\x1b[200~a\r\x1b[Ab\x1b[201~\x1a\x1b[1;5P\t"
).encode()


@given(st.integers(0, len(STREAM)))
def test_keys_pastes_and_clicks_at_any_split(cut):
    keys = KeyParser()
    assert [*keys.feed(STREAM[:cut]), *keys.feed(STREAM[cut:])] == [
        *("7", "é", "enter", "up", "down", "delete"),
        *(Mouse(0, 4, 8), Mouse(0, 0, 0), Paste("a\r\x1b[Ab"), "c-z", "c-f1", "tab"),
    ]


def test_a_lone_escape_is_the_key_once_nothing_follows():
    keys = KeyParser()
    assert list(keys.feed(b"\x1b")) == []
    assert list(keys.give_up_waiting()) == ["escape"]


def test_nothing_unfinished_grows_without_bound():
    for opening in (b"\x1b[200~", b"\x1b[", b"\x1b]", b"\x1bO"):
        keys = KeyParser()
        for received in (opening, *[b"1" * 10_000] * 10):
            list(keys.feed(received))
        assert len(repr(vars(keys))) < 2 * LONGEST_PASTE
