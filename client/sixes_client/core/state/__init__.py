"""All that the client knows. The rest of the core changes it, and the presenter reads it."""

from sixes_client.core.state.session import Me, Session, Table, Tournament, Turn
from sixes_client.core.state.state import Home, Live, State

__all__ = ["Home", "Live", "Me", "Session", "State", "Table", "Tournament", "Turn"]
