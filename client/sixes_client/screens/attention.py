"""The window's title and the bell, for a player who is looking elsewhere."""

from prompt_toolkit.output import Output

from sixes_client.screens.screen import Screen

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Attention:
    """Gives the window its own title back when the `with` block ends."""

    def __init__(self, screen: Screen, output: Output) -> None:
        self._screen, self._output = screen, output
        self._title, self._bells = "", 0

    def __enter__(self) -> "Attention":
        self._output.write_raw(_SAVE_TITLE)
        return self

    def __exit__(self, *fault: object) -> None:
        self._output.clear_title()
        self._output.write_raw(_RESTORE_TITLE)
        self._output.flush()

    def call(self) -> None:
        client = self._screen.client
        if (title := client.look.spell(self._screen.title())) != self._title:
            self._title = title
            self._output.set_title(title)
        bells = client.session.turn.bells if client.session else 0
        if bells > self._bells and client.preferences.bell:
            self._output.bell()
        self._bells = bells
