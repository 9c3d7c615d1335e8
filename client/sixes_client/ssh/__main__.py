"""The door's process. It reports in lines of JSON, and ends when its standard input does."""

import asyncio
import sys
import warnings

warnings.simplefilter("ignore")  # asyncssh names ciphers that cryptography has deprecated.

from sixes_client.ssh.ssh_gateway import run_door  # noqa: E402
from sixes_protocol.children import SshDoorSettings, read_door_settings  # noqa: E402

asyncio.run(run_door(read_door_settings(sys.stdin.buffer.readline(), SshDoorSettings)))
