"""Games that remote users have saved, held until they come for the file with `save CODE`."""

import re
import secrets
import string
import time
from collections.abc import Callable

from sixes_protocol.codes import plain_code
from sixes_protocol.saved_game import LARGEST_FILE

HOLD_SECONDS = 3600
_MOST_FILES = 1000
_MOST_BYTES = 4 * LARGEST_FILE


class HeldGames:
    """Files that wait to be fetched.

    A code is all that it takes, since a keyless remote user has nothing else to be known by.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # Each is a file with its expiry, and the oldest is first.
        self._held: dict[str, tuple[bytes, float]] = {}

    def hold(self, file: bytes) -> str:
        """Hold a file, and return its code.

        Holding the same one again renews it, and takes no more room.
        """
        now = self._clock()
        held = self._held = {code: each for code, each in self._held.items() if each[1] > now}
        new_code = "".join(secrets.choice(string.ascii_uppercase) for _ in range(10))
        code = next((code for code, each in held.items() if each[0] == file), new_code)
        held.pop(code, None)
        held[code] = file, now + HOLD_SECONDS
        while len(held) > _MOST_FILES or sum(len(each[0]) for each in held.values()) > _MOST_BYTES:
            del held[next(iter(held))]
        return code

    def get(self, typed_code: str) -> bytes | None:
        file, expiry = self._held.get(plain_code(typed_code), (None, 0.0))
        return file if expiry > self._clock() else None


def command_to_get(code: str, name: str, host: str, ssh_flags: list[str], suffix: str) -> str:
    """Return the command that fetches a file.

    Any name will do in it, so one that shells would quote in different ways is left out.
    """
    user = name if re.fullmatch(r"\w[\w.-]*", name, re.ASCII) else "guest"
    # A part of the code in the file's name keeps `>` off earlier games.
    return f"ssh {' '.join(ssh_flags)} {user}@{host} save {code} > sixes-{code[:4]}{suffix}"
