"""Everything that a server leaves to chance."""

from random import Random

from sixes_protocol.codes import CODE_LETTERS


class Randomness:
    def __init__(self, source: Random) -> None:
        """Draw from this source, which outside tests is the operating system's."""
        self._source = source
        # Kept apart, so that a bot's choices say nothing of the next deal.
        self.for_bots = Random(source.getrandbits(128))

    def code(self, letters: int) -> str:
        return "".join(self._source.choices(CODE_LETTERS, k=letters))

    def secret(self) -> str:
        return self._source.randbytes(32).hex()

    def fresh(self) -> Random:
        """Return a quick generator, for a task that draws many numbers."""
        return Random(self._source.getrandbits(128))
