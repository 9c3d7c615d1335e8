"""Checking saved rounds and games: the deal against its secret, each move against its hand."""

from collections.abc import Iterator

from sixes_protocol import events
from sixes_protocol.cards import Card
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.face_up import FaceUp
from sixes_protocol.fair_deal import commitment_to, shuffled
from sixes_protocol.periods import is_date
from sixes_protocol.rules import Rules
from sixes_protocol.saved_game import PASS, SavedGame, SavedPerson, SavedRound
from sixes_protocol.view import View


def fair_hands(game: FaceUp, deal: events.Deal) -> list[list[Card]]:
    """Return the hands that a revealed deal gives. Raises InvalidGameData."""
    if deal.secret is None or commitment_to(deal.secret) != deal.commitment:
        raise InvalidGameData("the secret is not the one that was committed to")
    if len(deal.contributions) != game.rules.players:
        raise InvalidGameData("the contributions are not one for each seat")
    return game.hands_from(shuffled(game.rules.deck, deal.secret, deal.contributions))


def step_through(rules: Rules, saved: SavedRound, *, whole: bool = True) -> Iterator[list[View]]:
    """Yield every seat's view after the deal, and again after each move. The same views are yielded
    each time, changed in place.

    Raises InvalidGameData at the first thing that does not hold.
    """
    if len(saved.chips_before) != rules.players or saved.dealer >= rules.players:
        raise InvalidGameData("the seats do not match the rules")
    if saved.number < 1 or 0 in saved.chips_before:
        raise InvalidGameData("the game was already over")
    game = FaceUp(rules, list(saved.chips_before), saved.dealer, saved.number - 1)
    game.deal()
    hands = fair_hands(game, events.Deal(saved.commitment, saved.contributions, saved.secret))
    if not _same(hands, saved.hands):
        raise InvalidGameData("the hands are not the ones that the secret deals")
    views = [View(game, seat, hand) for seat, hand in enumerate(hands)]
    yield views
    seat = next(seat for seat, hand in enumerate(hands) if rules.opening_card in hand)
    for number, word in enumerate(saved.moves.upper().split(), start=1):
        card = None if word == PASS.upper() else word
        playable = views[seat].playable
        if not game.in_play or (card not in playable if card else playable):
            raise InvalidGameData(f"move {number} is against the rules")
        if card:
            hands[seat].remove(card)
        game.move(seat, card)
        seat = (seat + 1) % rules.players
        yield views
    if saved.made_by and len(saved.made_by) != len(game.moves):
        raise InvalidGameData("the marks are not one for each move")
    if game.in_play and whole:
        raise InvalidGameData("the moves stop before the round ends")
    if not _same(hands, saved.left):
        raise InvalidGameData("the cards left do not follow from the moves")
    if game.chips != saved.chips_after:
        raise InvalidGameData("the chips do not follow from the moves")


def _same(hands: list[list[Card]], written: list[str]) -> bool:
    return [sorted(hand) for hand in hands] == [sorted(each.upper().split()) for each in written]


def check_game(saved: SavedGame) -> None:
    """Check a whole saved game against the rules and its deals.

    Raises InvalidGameData, which names the round at fault.
    """
    rules = saved.rules
    game = FaceUp(rules, [rules.chips] * rules.players, dealer=0)
    for number, each in enumerate(saved.rounds, start=1):
        is_whole = saved.finished or number < len(saved.rounds)
        try:
            if game.over or (each.number, each.chips_before) != (number, game.chips):
                raise InvalidGameData("it does not follow from the round before")
            if game.moves and each.dealer != game.moves[0].seat:
                raise InvalidGameData("the dealer is not the last round's opener")
            *_, views = step_through(rules, each, whole=is_whole)
        except InvalidGameData as fault:
            raise InvalidGameData(f"round {number}: {fault}") from None
        game = views[0].game
    if game.over != saved.finished or not saved.rounds:
        raise InvalidGameData("the rounds stop before the game ends")
    if (saved.chips, saved.winners) != (game.chips, game.leaders if game.over else []):
        raise InvalidGameData("the result does not follow from the rounds")
    if len(saved.names) != rules.players:
        raise InvalidGameData("the names are not one for each seat")
    if not all(_could_be(each, saved) for each in saved.people):
        raise InvalidGameData("someone's part in it does not fit the rounds")
    if saved.challenge and not is_date(saved.challenge.date):
        raise InvalidGameData("the challenge has no date")


def _could_be(person: SavedPerson, saved: SavedGame) -> bool:
    last = person.last_round or len(saved.rounds)
    if person.seat is None:
        return person.part == "watched"
    return (
        person.seat < saved.rules.players
        and 1 <= person.first_round <= last <= len(saved.rounds)
        and person.good <= person.graded <= person.choices
        and person.part not in ("watched", "lesson", "playing")
        and (person.part != "played" or (saved.finished and person.last_round is None))
    )
