"""Puzzles, each one choice with the other hands hidden, and practice, which is a run of them."""

from abc import abstractmethod

from msgspec.structs import replace

from sixes_client.core import boards, scenes, words
from sixes_client.core.coach import advice
from sixes_client.core.intents import Practise
from sixes_client.core.scenes import Choice, Page, Text
from sixes_client.core.state import Live, State, Steps, ask
from sixes_client.text.language import _, _n
from sixes_client.text.notation import mark
from sixes_protocol import events, requests
from sixes_protocol.cards import Card, in_order
from sixes_protocol.errors import InvalidGameData
from sixes_protocol.face_up import FaceUp
from sixes_protocol.ideas import Idea
from sixes_protocol.view import Sitter, View


class Puzzle(Live):
    def __init__(self, position: events.Position, own_name: str, number: int = 1) -> None:
        """Set a position up. Raises InvalidGameData if it cannot be."""
        self.position = position
        self.view = _view_of(position, own_name)
        self.number = number  # It counts a whole sitting.
        self.ranked = sorted(position.worths, key=position.worths.__getitem__, reverse=True)
        self.chosen: Card | None = None
        self.preface = ""  # It comes before the question.
        self.whole_cost = ""  # It follows the reason against the card that was played in the game.

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def ways_on(self) -> tuple[scenes.Choice, scenes.Choice | None]:
        """Return what follows the answer, and what else can be done."""

    @property
    def is_right(self) -> bool:
        return self.chosen is not None and not self.is_mistake(self.chosen)

    def is_mistake(self, card: Card) -> bool:
        return -self.position.worths[card] >= self.position.noise

    def choose(self, state: State, card: Card) -> None:
        if self.chosen:
            state.tell(_("You chose the {card}.", card=mark(self.chosen)))
        elif reason := words.why_not(self.view, card):
            state.tell(reason)
        else:
            self.chosen = card
            if self.is_right and self.position.mistake:
                state.send(requests.Solved(self.position.mistake))

    def show(self, state: State) -> scenes.Puzzle:
        view = self.view
        said = (words.move(it, view.name(it.seat), it.seat == view.seat) for it in view.game.moves)
        onward, aside = self.ways_on()
        return scenes.Puzzle(
            title=self.title(),
            table=self._table(),
            log=tuple(scenes.Line(number, "move", text) for number, text in enumerate(said, 1)),
            answer=self._answer(self.chosen) if self.chosen else "",
            is_right=self.is_right,
            choices=[onward] if self.chosen else [],
            aside=aside,
        )

    def _answer(self, chosen: Card) -> str:
        position = self.position
        played = position.played
        said = [_("Right: the {card}.", card=mark(chosen)) if self.is_right else _("Not that one.")]
        if played:
            said.append(_("In the game you played the {card}.", card=mark(played)))
        # The card to explain is this mistake, or else the game's, or else the least of the others.
        mistakes = (it for it in (chosen, played, *self.ranked) if it and self.is_mistake(it))
        if card := next(mistakes, None):
            said.append(advice.mistake(position.rules, position.hand, position.worths, card))
        if card == played:
            said.append(self.whole_cost)
        return " ".join(said).rstrip()

    def _table(self) -> scenes.Table:
        view = self.view
        seat = self.position.seat
        table = scenes.Table(
            round=self.title(),
            deal=f"puzzle {self.number} {self.position.mistake}",
            seats=boards.seats(view),
            you=seat,
            board=boards.board(view.game),
            hand=list(view.hand),
            fitting=view.playable,
            playable=view.playable,
            turn=scenes.Turn(self.number, seat, paused=False, ends_at=None, seconds=0),
            teaching=f"{self.preface} {_('Which card is best?')}".lstrip(),
        )
        if self.chosen is None:
            return table
        best = self.chosen if self.is_right else self.ranked[0]
        own = self.position.played or self.chosen
        # The last player's card loses its outline, so that the player's own is what stands out.
        columns = [replace(each, latest=None) for each in table.board.columns]
        table = replace(table, board=replace(table.board, columns=columns), playable=[], turn=None)
        return replace(table, teaching="", hinted=best, next_card=None if own == best else own)


def _view_of(position: events.Position, own_name: str) -> View:
    """Play the round so far into a view, which refuses whatever is against the rules."""
    players = position.rules.players
    seat = position.seat
    if not len(position.chips) == len(position.names) == players > max(seat, position.dealer):
        raise InvalidGameData("impossible seats")
    game = FaceUp(position.rules, list(position.chips), position.dealer)
    game.deal()
    played = [move.card for move in position.moves if move.card and move.seat == seat]
    view = View(game, seat, in_order({*position.hand, *played}))
    view.sitters = [Sitter(words.past_name(name)) for name in position.names]
    view.sitters[seat] = Sitter(own_name)
    for move in position.moves:
        if move.card:
            view.apply(events.Played(move.seat, move.card))
        else:
            view.apply(events.Passed(move.seat, move.paid))
    view.apply(events.Turn(0, seat))
    is_choice = len(view.playable) > 1 and set(view.playable) == position.worths.keys()
    is_choice &= position.played in (None, *view.playable)
    if not is_choice or len(view.hand) != game.cards[seat]:
        raise InvalidGameData("impossible position")
    return view


class _Practice(Puzzle):
    request: requests.Practise
    earlier: list[bool]  # Whether each earlier answer of this sitting was right.

    @property
    def marks(self) -> list[bool]:
        return [*self.earlier, self.is_right] if self.chosen else self.earlier

    def title(self) -> str:
        if not self.marks:
            return _("Practice")
        return _("Practice: {right} of {n} right", right=sum(self.marks), n=len(self.marks))

    def ways_on(self) -> tuple[Choice, Choice | None]:
        onward = Practise(self.request.idea)
        skip = None if self.chosen else Choice(_("Skip"), onward)
        return Choice(_("Next position"), onward), skip


def next_position(state: State, idea: Idea | None) -> Steps[Puzzle]:
    """Ask for a position. A mistake that was skipped stays away for this sitting."""
    request = requests.Practise(idea=idea)
    last = state.pages.top if isinstance(state.pages.top, _Practice) else None
    if last:
        mistake = last.position.mistake
        skipped = last.request.skipped + ([mistake] if mistake and not last.chosen else [])
        after = mistake or last.request.after
        request = requests.Practise(after, idea, skipped[-requests.MOST_SKIPPED :])
    position = yield from ask(request, events.Position)
    puzzle = _Practice(position, state.here.me.name, last.number + 1 if last else 1)
    puzzle.request = request
    puzzle.earlier = last.marks if last else []
    if position.mistake:
        puzzle.preface = _("Your mistakes to put right: {n}.", n=position.mistakes)
    return puzzle


def ideas_page(state: State) -> Steps[Page]:
    ideas = yield from ask(requests.Ideas(), events.Ideas)
    choices = []
    for each in ideas.missed:
        name, lesson = _in_words(each.idea)
        missed = _n(
            "Missed {n} time, for about {chips}.",
            "Missed {n} times, for about {chips}.",
            each.mistakes,
            chips=advice.chips(each.cost),
        )
        about = f"{missed} {lesson}" if each.mistakes else lesson
        choices.append(Choice(name, Practise(each.idea), str(each.mistakes), about=about))
    said = _("Your mistakes in your last 20 games, costliest first. Choose an idea to practise it.")
    return Page("ideas", _("What you miss most"), [Text(said)], choices)


def _in_words(idea: Idea) -> tuple[str, str]:
    return {
        "open": (_("Open the way"), _("Start on the card of yours that is furthest away.")),
        "shut": (_("Keep a suit shut"), _("Put off starting a suit that mostly helps the others.")),
        "block": (_("Block the longer run"), _("Keep the card that holds back the most.")),
        "free": (_("Give nothing away"), _("Play a card that helps nobody before one that does.")),
    }[idea]


def practise() -> Choice:
    about = _("Find the best card. Your own past mistakes come first.")
    return Choice(_("Practise"), Practise(), about=about)
