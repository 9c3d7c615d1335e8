"""Every setting of the server, with its default, its range and its meaning.

Flags, `SIXES_*` variables, the TOML file and `sixes-server config` are all made from this.
"""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from math import inf
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from sixes_protocol.events import WEB_URL
from sixes_protocol.framing import REQUEST_BYTES
from sixes_protocol.requests import PORT, SSH_PORT
from sixes_protocol.text import CHAT_CHARACTERS, NAME_CELLS

DAY = 24 * 3600
PortOrOff = Annotated[int, Meta(ge=0, le=65535)] | Literal["off"]
Days = Annotated[float, Meta(ge=0, le=36500)] | None
PausedDays = Annotated[float, Meta(ge=0.001, le=36500)] | None


def in_seconds(days: float | None) -> float:
    """Return how long a `keep_*` setting keeps things."""
    return inf if days is None else days * DAY


def _is(meaning: str, least: float | None = None, most: float | None = None) -> Meta:
    return Meta(description=meaning, ge=least, le=most)


class Settings(Struct, frozen=True, kw_only=True):
    host: Annotated[str, _is("address to listen on; empty for every interface")] = ""
    port: Annotated[int, _is("the game's port; 0 picks a free one", 0, 65535)] = PORT
    ssh: Annotated[bool, _is("let people in by ssh, with nothing installed")] = True
    ssh_port: Annotated[int, _is("the SSH gateway's port; 0 picks a free one", 0, 65535)] = SSH_PORT
    web_port: Annotated[PortOrOff, _is("let browsers in on this port; 0 picks a free one")] = "off"
    public_name: Annotated[str, _is("the name or address that invitations give")] = ""
    web_url: Annotated[str, _is("where a reverse proxy serves the browser gateway")] = ""
    web_proxies: Annotated[str, _is("the reverse proxies' addresses, with commas between")] = ""
    authorized_keys: Annotated[str, _is("a file of the only SSH keys let in; empty for any")] = ""
    announce: Annotated[bool, _is("announce this server on the local network")] = True
    server_name: Annotated[str, _is("the name announced; empty for this machine's")] = ""
    data_dir: Annotated[str, _is("where games and keys are kept; empty for the usual place")] = ""
    password: Annotated[str, _is("what players must give to get in; empty for none")] = ""
    plain_tcp: Annotated[bool, _is("accept clients that do not speak TLS")] = True
    log_format: Annotated[Literal["text", "json"], _is("text or json")] = "text"
    log_level: Annotated[Literal["info", "warning"], _is("info or warning")] = "info"

    away_seconds: Annotated[float, _is("offline time before a bot stands in", 0, 3600)] = 30
    away_turns: Annotated[int, _is("timed-out turns before a bot stands in", 1, 100)] = 2
    hold_seat_seconds: Annotated[
        float, _is("how long a place outside a game is held for someone offline", 1, 30 * DAY)
    ] = 600
    left_running_seconds: Annotated[
        float, _is("how long a server that `sixes host` left running may be empty", 0.1, 30 * DAY)
    ] = 1800
    organiser_seconds: Annotated[
        float, _is("how long a tournament waits for an organiser who is offline", 1, 360)
    ] = 60
    idle_seconds: Annotated[
        float, _is("a turn's length in a tournament with no clock, before a bot stands in", 1, 3600)
    ] = 120
    keep_paused_days: Annotated[
        PausedDays, _is("days of uptime for which a paused game is kept; for ever if unset")
    ] = None
    keep_games_days: Annotated[
        Days, _is("days of uptime for which a finished game is kept; for ever if unset")
    ] = None
    keep_players_days: Annotated[
        Days, _is("days of uptime for which an unused player is kept; for ever if unset")
    ] = None
    keep_chat_days: Annotated[
        Days, _is("days of uptime for which chat is kept; for ever if unset")
    ] = None

    request_bytes: Annotated[int, _is("largest frame from a client", 512, 65536)] = REQUEST_BYTES
    event_bytes: Annotated[int, _is("largest frame to a client", 65536, 2**20)] = 2**20
    unsent_bytes: Annotated[int, _is("unsent output that drops a connection", 1024)] = 256 * 1024
    hello_seconds: Annotated[float, _is("time to say hello", 0.1, 3600)] = 10
    ping_seconds: Annotated[float, _is("silence before a ping", 0.1, 3600)] = 10
    dead_seconds: Annotated[float, _is("silence before a link counts as dead", 0.2, DAY)] = 30
    name_cells: Annotated[int, _is("width of a name", 8, 40)] = NAME_CELLS
    chat_characters: Annotated[int, _is("length of a chat line", 1, 1000)] = CHAT_CHARACTERS
    chat_history: Annotated[int, _is("chat lines shown to a newcomer", 0, 100)] = 20
    spectators: Annotated[int, _is("spectators at one table", 0, 200)] = 40
    screens: Annotated[int, _is("screens, such as televisions, at one table", 0, 200)] = 10
    request_rate: Annotated[float, _is("requests a second, legal moves aside", 0.01, 1e6)] = 20
    request_burst: Annotated[int, _is("requests in one burst", 1)] = 100
    chat_rate: Annotated[float, _is("chat lines a second", 0.01, 1e6)] = 1
    chat_burst: Annotated[int, _is("chat lines in one burst", 1)] = 5
    guess_rate: Annotated[float, _is("wrong passwords or codes a second", 0.001, 1e6)] = 0.2
    guess_burst: Annotated[int, _is("wrong passwords or codes in one burst", 1)] = 10
    new_player_rate: Annotated[float, _is("new players a second from one address", 1e-4, 1e6)] = 0.2
    new_player_burst: Annotated[int, _is("new players from one address in one burst", 1)] = 300
    storage_rate: Annotated[
        float, _is("deals and chat lines a second that one address can have stored", 1e-4, 1e6)
    ] = 0.2
    storage_burst: Annotated[int, _is("the same, in one burst", 1)] = 20_000
    connections_per_address: Annotated[int, _is("connections from one address", 1)] = 64
    connections: Annotated[int, _is("connections in all", 1)] = 20_000
    ssh_visitors: Annotated[int, _is("connections to the SSH gateway", 1)] = 200
    web_visitors: Annotated[int, _is("browsers at the browser gateway", 1)] = 500
    tables_per_address: Annotated[int, _is("tables from one address", 1)] = 64
    entrants_per_address: Annotated[int, _is("entrants from one address, in all", 1)] = 64
    tables: Annotated[int, _is("tables in all", 1, 40_000)] = 5_000

    def __post_init__(self) -> None:
        if self.dead_seconds <= self.ping_seconds:
            raise ValueError("dead_seconds must be more than ping_seconds. Change one of them.")
        if self.web_url and not re.match(WEB_URL, self.web_origin):
            raise ValueError("web_url must be like https://sixes.example.org, with no path.")
        if self.public_name and not _is_host(self.public_host):
            raise ValueError(
                "public_name must be like sixes.example.org or 203.0.113.7, with no port or https://."
            )
        try:
            self.proxy_networks()
        except ValueError:
            raise ValueError("web_proxies must be like 127.0.0.1, 10.0.0.0/8.") from None

    @property
    def web_origin(self) -> str:
        """The address as a browser writes it, which is without the usual port."""
        origin = self.web_url.strip().removesuffix("/").lower()
        return origin.removesuffix(":443" if origin.startswith("https:") else ":80")

    @property
    def public_host(self) -> str | None:
        """What invitations call this server, if it is not just one of the machine's addresses."""
        given = self.public_name.strip().strip("[]").removesuffix(".").lower()
        return given if self.public_name else urlsplit(self.web_origin).hostname

    def proxy_networks(self) -> list[str]:
        listed = self.web_proxies.replace(",", " ").split()
        return [str(ip_network(each, strict=False)) for each in listed]


def _is_host(name: str | None) -> bool:
    with suppress(ValueError):
        return bool(name and ip_address(name) and "%" not in name)
    return bool(name and re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,99}", name))
