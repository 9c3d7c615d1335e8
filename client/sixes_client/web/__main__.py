"""The gateway's process. Its settings are the first line of its standard input."""

import asyncio

from sixes_client.gateways.parent import run_gateway
from sixes_client.web.web_gateway import WebGateway
from sixes_protocol.children import WebGatewaySettings

asyncio.run(run_gateway(WebGateway, WebGatewaySettings, "--web-port"))
