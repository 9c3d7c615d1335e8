"""A fuzzer's bytes, spent on choices. With no bytes left, every choice is the first."""

import msgpack

from sixes_protocol.cards import deck_of

_ODD = [None, True, False, -1, 2**63, -(2**63), 1e308, float("nan"), 0.5, "", b"x", [], {}]
_TEXTS = [
    "Ana",
    "Bo",
    "\x1b[2J",
    "{0} %s",
    "李" * 30,
    "\u202e",
    "a" * 64,
    "over",
    "break",
    "expert",
]


class Dice:
    def __init__(self, data):
        self._data, self._at = data, 0

    def __bool__(self):
        return self._at < len(self._data)

    def take(self, count):
        self._at += count
        return self._data[self._at - count : self._at]

    def below(self, limit):
        return int.from_bytes(self.take(1 + (limit > 256))) % limit

    def pick(self, options):
        return options[self.below(len(options))]

    def value(self, depth=0):
        match self.below(8 if depth < 3 else 6):
            case 0:
                return self.below(8)
            case 1:
                return self.pick(deck_of(52))
            case 2:
                return self.pick(_ODD)
            case 3:
                return self.pick(_TEXTS)
            case 4:
                return self.take(self.below(24)).decode(errors="ignore")
            case 5:
                return self.below(700)
            case 6:
                return [self.value(depth + 1) for _ in range(self.below(7))]
        return {self.pick(_TEXTS): self.value(depth + 1)}

    def spoil(self, value):
        """A copy with one part, at any depth, changed or left out."""
        if not value or not isinstance(value, dict | list) or self.below(8) == 7:
            return self.value()
        copy = value.copy()
        place = self.pick(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if self.below(8) == 7:
            del copy[place]
        else:
            copy[place] = self.spoil(copy[place])
        return copy

    def frame(self, fields):
        """Usually as it is or with a field spoiled; sometimes with its very bytes spoiled."""
        how = self.below(16)
        body = bytearray(msgpack.packb(self.spoil(fields) if 8 <= how < 14 else fields))
        if how == 14:
            at = self.below(len(body))
            body[at : at + self.below(4)] = self.take(self.below(8))
        return self.take(self.below(32)) if how == 15 else len(body).to_bytes(4) + bytes(body)
