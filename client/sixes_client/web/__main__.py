"""The door's process. Its settings are the first line of its standard input."""

import asyncio
import sys

from sixes_client.web.web_gateway import run_door
from sixes_protocol.children import WebDoorSettings, read_door_settings

asyncio.run(run_door(read_door_settings(sys.stdin.buffer.readline(), WebDoorSettings)))
