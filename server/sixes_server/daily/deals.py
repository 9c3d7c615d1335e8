"""The cards of the daily challenge. docs/reference/protocol.md specifies them, with test vectors.

A date must give the same cards on every machine and in every later release. So nothing here may
change, and only whole numbers decide which deals are picked.
"""

from collections.abc import Callable, Generator
from datetime import date
from hashlib import sha256

from sixes_protocol import blocking
from sixes_protocol.bot_view import BotView
from sixes_protocol.cards import Card
from sixes_protocol.fair_deal import shuffled
from sixes_protocol.rules import Rules
from sixes_server.bots.levels import expert, steadiest
from sixes_server.engine.game import Game

ROUNDS = 3
RULES = Rules(chips=50, rounds=ROUNDS)  # Nobody runs out of so many chips in three rounds.

_CANDIDATES = 40  # Each round is picked from this many deals.
_CANDIDATES_A_SLICE = 5
_CLEAR_GAP = 3  # A card that scores so much less than the best is clearly worse.
_WHOLE = 840  # Every number of playable cards divides this.


def pick(day: date) -> Generator[None, None, list[str]]:
    """Return the secret of each round's deal, and pause after each slice of the work."""
    game = Game(RULES, dealer=0)
    secrets = []
    for round in range(1, ROUNDS + 1):
        tried = []
        for number in range(_CANDIDATES):
            secret = sha256(f"sixes daily 1 {day} {round} {number}".encode()).hexdigest()
            after = game.copy()
            turns = play_round(after, secret, steadiest)
            tried.append((sum(map(_risk, turns)), secret, after))
            if (number + 1) % _CANDIDATES_A_SLICE == 0:
                yield
        _risk_of_best, secret, game = max(tried, key=lambda each: each[0])
        secrets.append(secret)
    return secrets


def _risk(view: BotView) -> int:
    """Return the share of the playable cards that are clearly worse than the best, in 840ths."""
    scores = [blocking.behind(RULES, view.hand, card).score for card in view.playable]
    worse = sum(max(scores) - score >= _CLEAR_GAP for score in scores)
    return _WHOLE * worse // len(scores)


def par(secrets: list[str]) -> int:
    """Return the chips that `expert` wins, less those that it loses, with these deals."""
    game = Game(RULES, dealer=0)
    for secret in secrets:
        play_round(game, secret, expert)
    return game.face_up.chips[0] - RULES.chips


def play_round(game: Game, secret: str, choose: Callable[[BotView], Card]) -> list[BotView]:
    """Deal a round and play it out, with `choose` in seat 0. Return that seat's real choices."""
    game.deal(shuffled(RULES.deck, secret, [None] * RULES.players))
    choices = []
    while game.in_play:
        playable = game.playable()
        if len(playable) < 2:
            game.move(playable[0] if playable else None)
        elif game.seat == 0:
            choices.append(game.view(0))
            game.move(choose(choices[-1]))
        else:
            game.move(blocking.best_cards(RULES, game.hands[game.seat], playable)[0])
    return choices
