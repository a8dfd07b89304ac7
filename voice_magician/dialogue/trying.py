"""The tries at a question that have come to nothing, and what is made easier for the next."""

from collections import Counter
from dataclasses import replace
from typing import Any

from voice_magician.dialogue.hearings import bare
from voice_magician.dialogue.narrowing import candidates
from voice_magician.dialogue.patter import Line, line
from voice_magician.dialogue.script import Question
from voice_magician.language import cards, wording
from voice_magician.language.meaning import LISTS, Kind

TRIES_BEFORE_AN_OFFER = 3

_Place = tuple[str, int | None]


def _place(question: Question) -> _Place:
    """It is the same for a question and for "did you say...?" about it."""
    return question.name, question.details.get("position")


class Tries:
    """They are no answers, so they are not in the journal."""

    def __init__(self, on_stage: bool) -> None:
        self._on_stage = on_stage
        self._counts: Counter[_Place] = Counter()
        self._refused: dict[_Place, list[Any]] = {}
        self._half: tuple[_Place, int, str] | None = None
        self._was_spoken = False

    def at(self, question: Question) -> int:
        return 0 if question.wanted.kind is Kind.CONFIRM else self._counts[_place(question)]

    def eased(self, question: Question) -> Question:
        """The question as it is now heard."""
        if not (tries := self.at(question)):
            return question
        place, wanted = _place(question), question.wanted
        if self._half and self._half[0] == place:
            wanted = replace(wanted, rank=self._half[1], suit=self._half[2])
        offers = tries >= TRIES_BEFORE_AN_OFFER and not self._on_stage and len(candidates(question)) > 1
        refused = self._refused.get(place, ())
        return replace(
            question,
            wanted=replace(wanted, offers=offers),
            expects=lambda value: value not in refused and question.expects(value),
        )

    def missed(self, question: Question, texts: list[str]) -> Line | None:
        """Gives the line that asks for the other half, if half a card was heard."""
        self._counts[_place(question)] += 1
        halves = filter(any, map(cards.half_heard, texts)) if question.wanted.kind is Kind.CARDS else iter(())
        if (half := next(halves, None)) is None:
            return None
        rank, suit = half
        self._half = _place(question), rank, suit
        if rank:
            return line("aside.which-suit", rank=wording.name(rank))
        return line("aside.which-rank", suit=wording.one_of_suit(suit))

    def talked_through(self, question: Question) -> None:
        del self._counts[_place(question)]

    def answered(self, question: Question, value: Any, typed: bool) -> None:
        self._half = None
        if question.wanted.kind is not Kind.CONFIRM:
            self._was_spoken = not typed
        elif value is not False:
            self.forget()
        elif self._was_spoken and (about := question.wanted.about):
            said, (name, position) = bare(question.details["value"]), _place(question)
            each = [(card,) for card in said] if about.kind in LISTS and position else [said]
            for offset, refused in enumerate(each):
                self._counts[place := (name, position and position + offset)] += 1
                if len(each) == 1:
                    self._refused.setdefault(place, []).append(refused)

    def moved_on(self, question: Question) -> None:
        if not question.said_back:
            self.forget()

    def forget(self) -> None:
        self._counts.clear()
        self._refused.clear()
        self._half = None
