"""What the server tells its door, on standard input."""

import msgspec


class Orders(msgspec.Struct, frozen=True):
    host: str
    port: int
    game_port: int
    secret: str  # lets the door vouch for a visitor's address
    host_key: str
    token_key: str
    authorized_keys: str
    visitors: int
    visitors_per_address: int
    unsent_bytes: int
    name_cells: int
