"""Breaking reference cycles, so that a gateway frees each remote user as they leave.

What is left in a cycle waits for a full garbage collection, which stops every other remote user.
"""

import asyncio
from typing import Any


def drop_traceback(task: asyncio.Task[Any]) -> None:
    """Free the frames of a task that was cancelled. Give this to `add_done_callback`.

    A task keeps its CancelledError, whose traceback leads back to whatever keeps the task.
    """
    if task.cancelled():
        try:
            task.result()
        except asyncio.CancelledError as cancelled:
            cancelled.__traceback__ = None


def take_apart(*finished: object) -> None:
    """Empty objects that will never be used again, and that a library's own cycles lead to."""
    for each in finished:
        vars(each).clear()
