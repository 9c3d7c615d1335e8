"""Playing at a terminal, on whichever front end it can show."""

from functools import partial

from sixes_client.core.reports import Launched
from sixes_client.core.scenes import Exit
from sixes_client.runtime.runner import Runtime
from sixes_client.terminal.capabilities import Capabilities
from sixes_client.terminal.device import Terminal
from sixes_client.terminal.full_screen.display import run_full_screen
from sixes_client.terminal.line_mode.line_prompt import run_line_mode


async def play(runtime: Runtime, launched: Launched, terminal: Terminal, can: Capabilities) -> Exit:
    """Play on a terminal, and return once it shows what it did before."""
    front_end = run_line_mode if can.plain else run_full_screen
    exit = await runtime.run(launched, partial(front_end, runtime, terminal, can))
    if terminal.fault:
        raise terminal.fault
    return exit
