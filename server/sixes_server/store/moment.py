"""The two times that are stored with a fact."""

from typing import NamedTuple


class Moment(NamedTuple):
    # Unix time, for people to read. It can be wrong by years, so nothing is deleted by it.
    date: float
    # The seconds for which servers have run on this database. It cannot jump.
    uptime: float
