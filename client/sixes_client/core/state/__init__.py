"""All that the client knows. The rest of the core changes it, and the presenter reads it."""

from sixes_client.core.state.page_stack import TableForm
from sixes_client.core.state.puzzle import Puzzle
from sixes_client.core.state.review import Review
from sixes_client.core.state.session import Me, Session, Table, Tournament, Turn
from sixes_client.core.state.state import Home, State

__all__ = [
    "Home",
    "Me",
    "Puzzle",
    "Review",
    "Session",
    "State",
    "Table",
    "TableForm",
    "Tournament",
    "Turn",
]  # fmt: skip
