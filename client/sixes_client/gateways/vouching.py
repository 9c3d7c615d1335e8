"""A remote user's credentials: the gateway says who they are, and vouches for their address."""

from dataclasses import dataclass

from sixes_client.core import effects
from sixes_client.core.address import Address
from sixes_client.runtime.channel import Channel
from sixes_protocol import requests
from sixes_protocol.children import GatewaySettings


@dataclass
class RemoteCredentials:
    settings: GatewaySettings
    token: str
    user_address: str
    name: str = ""  # If it is empty, the name that the core asks for is used.
    screen: bool = False
    patient: bool = False
    old_token: str | None = None

    def __post_init__(self) -> None:
        self.address = Address("127.0.0.1", self.settings.game_port)
        self.tls = False  # The gateway and the server share a machine.

    def hello(self, channel: Channel, connect: effects.Connect) -> requests.Hello:
        via = requests.Via(self.settings.secret, self.user_address)
        name = self.name or connect.name
        return requests.Hello(
            requests.PROTOCOL,
            name,
            self.token,
            connect.password,
            via,
            screen=self.screen,
            old_token=self.old_token,
        )

    def remember_name(self, effect: effects.RememberName) -> None:
        self.name = effect.name

    def close(self) -> None:
        """Do nothing, since a remote user's credentials hold no file."""
