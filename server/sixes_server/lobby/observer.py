"""What the lobby reports to whatever is built on it. It knows nothing of who listens."""

from typing import Protocol

from sixes_server.players.players import Player
from sixes_server.results.ledger import Result
from sixes_server.tables.table import Table


class Observer(Protocol):
    """A listener to the lobby.

    It is called in the midst of a change, so it may take note, but must change no table.
    """

    def came_online(self, player: Player) -> None: ...

    def went_offline(self, player: Player, now: float) -> None: ...

    def renamed(self, player: Player) -> None: ...

    def came_to(self, player: Player, table: Table) -> None: ...

    def leaving(self, player: Player, table: Table) -> None: ...

    def giving_seat(self, table: Table, holder: Player, newcomer: Player, now: float) -> None: ...

    def table_closed(self, table: Table) -> None: ...

    def game_ended(self, table: Table, results: list[Result]) -> None: ...
