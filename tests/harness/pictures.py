"""Positions set up from a line of cards."""

from sixes_protocol.cards import deck_of, in_order
from sixes_protocol.events import Move
from sixes_protocol.face_up import FaceUp
from sixes_protocol.rules import Rules
from sixes_server.engine.game import Game


def position(columns="", hands=(), chips=None, pot=0, **house):
    """Seat 0 is to move. `columns` lists cards in the order they were played."""
    rules = Rules(**house)
    game = Game(rules, dealer=0)
    held = [in_order(hand.split()) for hand in hands]
    spare = [
        card
        for card in deck_of(rules.deck)
        if card not in columns.split() and not any(card in hand for hand in held)
    ]
    game.hands = held + [[spare.pop(), spare.pop()] for _ in range(rules.players - len(held))]
    moves = [Move(rules.players - 1, card) for card in columns.split()]
    counts = [len(hand) for hand in game.hands]
    game.face_up = FaceUp(rules, list(chips or game.face_up.chips), 0, 1, pot, counts, moves)
    game.in_play = True
    return game
