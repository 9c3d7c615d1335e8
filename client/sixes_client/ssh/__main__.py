"""The gateway's process. It reports in lines of JSON, and ends when its standard input does."""

import asyncio
import sys
import warnings

warnings.simplefilter("ignore")  # asyncssh names ciphers that cryptography has deprecated.

from sixes_client.ssh.ssh_gateway import run_gateway  # noqa: E402
from sixes_protocol.children import SshGatewaySettings, read_gateway_settings  # noqa: E402

asyncio.run(run_gateway(read_gateway_settings(sys.stdin.buffer.readline(), SshGatewaySettings)))
