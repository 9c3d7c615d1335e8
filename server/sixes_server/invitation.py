"""How friends can reach this server. Whoever owns the sockets keeps it up to date."""

from dataclasses import dataclass, field


@dataclass
class Invitation:
    name: str = ""
    addresses: list[str] = field(default_factory=list)  # The likeliest comes first.
    ssh_port: int | None = None
    ssh_alias: str = ""  # `ssh` files the gateway's key under this, and not under its address.
    web_port: int | None = None
    web_url: str | None = None

    @property
    def address(self) -> str | None:
        """The likeliest address, or None if only this machine can connect."""
        return self.addresses[0] if self.addresses else None
