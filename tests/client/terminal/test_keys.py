from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseButton
from prompt_toolkit.output import DummyOutput

from sixes_client.terminal.keys import ESCAPE_ALONE, LONGEST_PASTE
from tests.harness.keyboard import Mouse, Parser, Paste, hand_over

STREAM = (
    "7é\r\n\x1b[A\x1bOB\x1b[3~\x1b[<0;5;9M\x1b[<0;5;9m\x1b[M !!"
    "\x1b[200~a\r\x1b[Ab\x1b[201~\x1a\x1b[1;5P\t"
)


def named(presses):
    return list(map(name_of, presses))


def name_of(press):
    if press.key == Keys.BracketedPaste:
        return Paste(press.data)
    if press.key == Keys.Vt100MouseEvent:
        clicks = []
        with create_app_session(DummyInput(), DummyOutput()):
            app = Application(key_bindings=load_mouse_bindings(), full_screen=True)
        app.renderer._in_alternate_screen = True
        app.renderer.mouse_handlers.set_mouse_handler_for_range(0, 9, 0, 9, clicks.append)
        app.timeoutlen = None
        hand_over(app, press)
        return Mouse(list(MouseButton).index(clicks[0].button), *clicks[0].position)
    return {Keys.Enter: "enter", Keys.Tab: "tab", ESCAPE_ALONE: "escape"}.get(press.key, press.key)


@given(st.integers(0, len(STREAM)))
def test_keys_pastes_and_clicks_at_any_split(cut):
    keys = Parser()
    assert named([*keys.feed(STREAM[:cut]), *keys.feed(STREAM[cut:])]) == [
        *("7", "é", "enter", "up", "down", "delete"),
        *(Mouse(0, 4, 8), Mouse(0, 0, 0), Paste("a\r\x1b[Ab"), "c-z", "c-f1", "tab"),
    ]


def test_a_lone_escape_is_the_key_once_nothing_follows():
    keys = Parser()
    assert keys.feed("\x1b") == []
    assert named(keys.give_up_waiting()) == ["escape"]


def test_nothing_unfinished_grows_without_bound():
    for opening in ("\x1b[200~", "\x1b[", "\x1b]", "\x1bO"):
        keys = Parser()
        for received in (opening, *["1" * 10_000] * 10):
            keys.feed(received)
        assert len(repr(vars(keys.guarded))) < 2 * LONGEST_PASTE
