"""Running a client together with its front end, until the player has finished."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from sixes_client.client import Client


async def run_together(client: Client, front: Coroutine[Any, Any, None], *, patient: bool) -> None:
    """A `patient` front end is waited for, because it has a terminal to put back."""
    async with asyncio.TaskGroup() as group:
        showing = group.create_task(front)
        await client.run()
        if not patient:
            showing.cancel()
