"""Which of a remote user's keys to take, whatever the order in which they come.

A client offers one key at a time, and signs with the first that is taken. OpenSSH's can be asked
to offer a declined key again after all its others, so each is seen before one is chosen.
"""

from collections import Counter

from sixes_protocol.children import PlayerStatus

MOST_KEYS = 100
_PREFERENCE: list[PlayerStatus] = ["seated", "known", "new"]


class KeyChoice:
    """The choice among the keys that a remote user offers.

    Whichever is taken has still to be proved.
    """

    def __init__(self) -> None:
        self.made = False
        self._statuses: dict[bytes, PlayerStatus] = {}
        self._offers: Counter[bytes] = Counter()

    def takes(self, key: bytes, status: PlayerStatus) -> bool:
        """Return whether to take a key.

        Once one is taken so is any other, since the user may be unable to sign with the first.
        """
        self._statuses[key] = status
        self._offers[key] += 1
        best = min(self._statuses, key=lambda each: _PREFERENCE.index(self._statuses[each]))
        seen_all = self._offers[key] > 1
        endless = self._offers[key] > 2 or len(self._offers) >= MOST_KEYS
        self.made = self.made or status == "seated" or (seen_all and key == best) or endless
        return self.made
