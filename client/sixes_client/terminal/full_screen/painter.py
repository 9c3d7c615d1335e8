"""Bringing a terminal up to date with a canvas.

prompt_toolkit's renderer trusts the terminal to agree with it on each character's width, so one
player's name could shift everyone's cards. It also compares every cell of every frame, which the
SSH gateway cannot afford. This says where each doubtful cell is, and compares rows first.
"""

from functools import cache
from itertools import compress, repeat
from operator import ne

from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.styles import Style

from sixes_client.core.scenes import Scene
from sixes_client.terminal.device import copy_sequence
from sixes_client.terminal.full_screen.canvas import Canvas, Row, cells_of
from sixes_client.terminal.full_screen.palette import TRUE_COLOUR

DEPTHS = {
    0: ColorDepth.DEPTH_1_BIT,
    16: ColorDepth.DEPTH_4_BIT,
    256: ColorDepth.DEPTH_8_BIT,
    TRUE_COLOUR: ColorDepth.DEPTH_24_BIT,
}
_SAVE_TITLE = "\x1b[22;0t"
_RESTORE_TITLE = "\x1b[23;0t"
# Or a terminal that knows Arabic or Hebrew would move the numbers that stand beside a name.
_CELLS_IN_ORDER = "\x1b[8l"
_CELLS_BY_SCRIPT = "\x1b[8h"
_IN_EVERY_FONT = "─", "♯"  # This range holds lines, blocks, shapes and suits.
_attributes = cache(Style([]).get_attrs_for_style_str)


class Painter:
    """The writer of frames. It takes the terminal at the first, and keeps it until `release`."""

    def __init__(self, output: Output, colours: int) -> None:
        self._output = output
        self._depth = DEPTHS[colours]
        self._taken = False
        self._shown: Canvas | None = None
        self._bells = 0
        self._copies = 0

    def _take(self) -> None:
        self._taken = True
        self._shown = None
        self._title = ""
        self._has_mouse = False
        self._output.write_raw(_SAVE_TITLE + _CELLS_IN_ORDER)
        self._output.enter_alternate_screen()
        self._output.disable_autowrap()
        self._output.enable_bracketed_paste()

    def release(self) -> None:
        """Leave the terminal as it was found."""
        if not self._taken:
            return
        self._taken = False
        output = self._output
        output.erase_screen()  # Some terminals have no second screen.
        output.cursor_goto(1, 1)
        output.disable_mouse_support()
        output.disable_bracketed_paste()
        output.enable_autowrap()
        output.quit_alternate_screen()
        output.show_cursor()
        output.clear_title()
        output.write_raw(_CELLS_BY_SCRIPT + _RESTORE_TITLE)
        output.flush()

    def start_over(self) -> None:
        """Forget what the terminal shows, so that the next frame is drawn whole."""
        self._shown = None

    def paint(self, canvas: Canvas) -> None:
        if not self._taken:
            self._take()
        self._paint_cells(canvas)
        if canvas.scene:
            self._reach_beyond_the_screen(canvas.scene, canvas.notation.spell(canvas.scene.title))
        self._output.flush()

    def _reach_beyond_the_screen(self, scene: Scene, title: str) -> None:
        if scene.style.mouse and not self._has_mouse:
            self._output.enable_mouse_support()
        elif self._has_mouse and not scene.style.mouse:
            self._output.disable_mouse_support()
        if title != self._title:
            self._output.set_title(title)
        if scene.bells > self._bells:
            self._output.bell()
        if scene.copies > self._copies:
            self._output.write_raw(copy_sequence(scene.clipboard))
        self._has_mouse = scene.style.mouse
        self._title = title
        self._bells = scene.bells
        self._copies = scene.copies

    def _paint_cells(self, canvas: Canvas) -> None:
        output = self._output
        shown = self._shown
        self._shown = canvas
        old_rows: list[Row] = [[]] * canvas.height
        if shown is None or shown.whole != canvas.whole:
            output.reset_attributes()
            output.erase_screen()
        elif (old_rows := shown.rows) == canvas.rows and shown.cursor == canvas.cursor:
            return
        output.hide_cursor()
        for y, (old, new) in enumerate(zip(old_rows, canvas.rows, strict=True)):
            if old != new:
                self._paint_row(y, old, new)
        output.reset_attributes()
        # A screen reader and an input method follow the cursor, even while it is hidden.
        x, y = canvas.cursor or (0, 0)
        output.cursor_goto(y + 1, x + 1)
        if canvas.cursor:
            output.show_cursor()

    def _paint_row(self, y: int, old: Row, new: Row) -> None:
        """Paint a row, from the first cell that changed to the last."""
        width = len(new)
        changed = list(compress(range(width), map(ne, old, new))) if old else [0, width - 1]
        output = self._output
        style = None
        x = cells_of(new, changed[0]).start
        end = changed[-1] + 1
        output.cursor_goto(y + 1, x + 1)
        while x < end:
            cell = new[x]
            if cell.style != style:
                style = cell.style
                output.set_attributes(_attributes(style), self._depth)
            if cell.char.isascii():
                after = _end_of_blanks(new, x, end) if cell.char == " " else x + 1
                output.write_raw(cell.char * (after - x))
                x = after
                continue
            # Terminals disagree on the width of all else. So wipe what a narrower drawing would
            # leave, say where the next cell is, and paint again what a wider one could cover.
            after = cells_of(new, x).stop
            if after > x + 1 or not _IN_EVERY_FONT[0] <= cell.char <= _IN_EVERY_FONT[1]:
                output.write_raw(" " * (after - x) + _to_column(x))
            output.write_raw(cell.char + _to_column(after))
            x, end = after, min(width, max(end, x + 2 * len(cell.char)))


def _end_of_blanks(row: Row, start: int, end: int) -> int:
    """Find where the cells stop being like the first. Most of a large window is such runs."""
    differences = map(ne, row[start:end], repeat(row[start]))
    return next(compress(range(start, end), differences), end)


def _to_column(x: int) -> str:
    return f"\x1b[{x + 1}G"
