"""What each key, paste and click leads to on the full screen."""

from typing import cast

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys

from sixes_client.terminal.device import Terminal
from sixes_client.terminal.full_screen.screen import Screen
from sixes_client.terminal.keyboard import Keyboard, is_last_key
from sixes_client.terminal.text_box import editing_keys, in_a_box

_keys = KeyBindings()


def _player(event: KeyPressEvent) -> tuple[Screen, Terminal]:
    return cast("Keyboard[tuple[Screen, Terminal]]", event.key_processor).front_end


def _screen(event: KeyPressEvent) -> Screen:
    return _player(event)[0]


@_keys.add(Keys.Any, filter=~in_a_box)
@_keys.add("c-c")
@_keys.add("up")
@_keys.add("down")
def _press(event: KeyPressEvent) -> None:
    key = event.key_sequence[0].key
    _screen(event).press(key.value if isinstance(key, Keys) else key)


@_keys.add("escape", eager=is_last_key)
def _escape(event: KeyPressEvent) -> None:
    _screen(event).press("escape")


@_keys.add("enter")
@_keys.add("c-j")
def _enter(event: KeyPressEvent) -> None:
    _screen(event).press("enter")


@_keys.add("tab")
def _tab(event: KeyPressEvent) -> None:
    _screen(event).press("tab")


@_keys.add("backspace", filter=~in_a_box)
@_keys.add("escape", "backspace", filter=~in_a_box)
def _backspace(event: KeyPressEvent) -> None:
    _screen(event).press("backspace")


@_keys.add("c-l")
def _draw_again(event: KeyPressEvent) -> None:
    event.app.renderer.clear()


@_keys.add("c-z")
def _suspend(event: KeyPressEvent) -> None:
    _player(event)[1].suspend()


KEYS = merge_key_bindings([editing_keys(), load_mouse_bindings(), _keys])
