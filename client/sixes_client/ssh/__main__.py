"""The door's process. It reports in lines of JSON, and ends when its standard input does."""

import asyncio
import sys
import warnings

import msgspec

warnings.simplefilter("ignore")  # asyncssh names ciphers that cryptography has deprecated

from sixes_client.ssh.door import keep_door  # noqa: E402
from sixes_client.ssh.orders import Orders  # noqa: E402

asyncio.run(keep_door(msgspec.json.decode(sys.stdin.buffer.readline(), type=Orders)))
