"""`ping` and `pong`."""

from sixes_protocol import events, requests
from sixes_server.handlers.sender import Sender


def ping(sender: Sender, request: requests.Ping, now: float) -> events.Pong:
    return events.Pong()


def pong(sender: Sender, request: requests.Pong, now: float) -> None:
    """Do nothing. That the `pong` has arrived is all that the heartbeat needs."""
