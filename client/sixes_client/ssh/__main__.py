"""The gateway's process. It reports in lines of JSON, and ends when its standard input does."""

import asyncio
import warnings

warnings.simplefilter("ignore")  # asyncssh names ciphers that cryptography has deprecated.

from sixes_client.gateways.parent import run_gateway  # noqa: E402
from sixes_client.ssh.ssh_gateway import SshGateway  # noqa: E402
from sixes_protocol.children import SshGatewaySettings  # noqa: E402

asyncio.run(run_gateway(SshGateway, SshGatewaySettings, "--ssh-port"))
