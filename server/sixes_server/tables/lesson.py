"""The guided round. Whatever the learner plays, this deal brings up every rule."""

from sixes_protocol import requests
from sixes_protocol.rules import Rules

TABLE = requests.Create(rules=Rules(rounds=1), private=True, turn_seconds=0)

_HANDS = (
    "6D KD 3H 5H 7H 4S 4C JC",
    "4D JD QD 4H KH QS AC QC",
    "3D 7D 2H AS 6S 6C 7C KC",
    "AD 5D AH JH 2S JS KS 3C",
    "2D 6H QH 3S 5S 7S 2C 5C",
)
# The learner, in seat 0, deals, and so gets the last card of each five.
DECK = [
    card for five in zip(*map(str.split, _HANDS[1:] + _HANDS[:1]), strict=True) for card in five
]
