"""The last lines said at a table or in the lobby, for whoever arrives later."""

from collections import deque
from typing import Generic, TypeVar

_Line = TypeVar("_Line")


class ChatLog(Generic[_Line]):
    __slots__ = ("_speakers", "lines")

    def __init__(self, most: int) -> None:
        self.lines: deque[_Line] = deque(maxlen=most)
        self._speakers: deque[str] = deque(maxlen=most)  # each line's, by id

    def add(self, speaker: str, said: _Line) -> None:
        self.lines.append(said)
        self._speakers.append(speaker)

    def follow(self, speaker: str, to: str) -> None:
        while speaker != to and speaker in self._speakers:
            self._speakers[self._speakers.index(speaker)] = to

    def forget(self, speaker: str) -> None:
        while speaker in self._speakers:
            del self.lines[self._speakers.index(speaker)]
            self._speakers.remove(speaker)
