"""The gateway's process. Its settings are the first line of its standard input."""

import asyncio
import sys

from sixes_client.web.web_gateway import run_gateway
from sixes_protocol.children import WebGatewaySettings, read_gateway_settings

asyncio.run(run_gateway(read_gateway_settings(sys.stdin.buffer.readline(), WebGatewaySettings)))
