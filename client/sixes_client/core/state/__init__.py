"""All that the client knows. The rest of the core changes it, and the presenter reads it."""

from sixes_client.core.state.jobs import Steps, ask
from sixes_client.core.state.session import Session, Table, Tournament, Turn
from sixes_client.core.state.state import Home, Live, State

__all__ = ["Home", "Live", "Session", "State", "Steps", "Table", "Tournament", "Turn", "ask"]
