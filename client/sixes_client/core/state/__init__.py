"""All that the client knows. The rest of the core changes it, and the presenter reads it."""

from sixes_client.core.state.pile import TableForm
from sixes_client.core.state.puzzle import Puzzle
from sixes_client.core.state.review import Review
from sixes_client.core.state.state import Home, State
from sixes_client.core.state.visit import Download, Me, Table, Tournament, Turn, Visit

__all__ = [
    "Download", "Home", "Me", "Puzzle", "Review", "State", "Table", "TableForm", "Tournament",
    "Turn", "Visit",
]  # fmt: skip
