"""Changing answers that a script has already taken."""

from itertools import takewhile
from typing import Any

from voice_magician.dialogue.performance import Answered, Performance
from voice_magician.language.meaning import LISTS, Kind


def holds_a_card(answered: Answered) -> bool:
    return answered.question.wanted.kind in LISTS and answered.value is not None


def is_mid_list(performance: Performance) -> bool:
    """Whether the open question wants the card after the one last given."""
    question, answers = performance.question, performance.answers
    if question is None or not answers:
        return False
    return question.so_far == (*answers[-1].question.so_far, answers[-1].value)


def index_of_last_value(performance: Performance, position: int | None) -> int | None:
    """Which answer gave the card at this position or, with none, the last value. Agreeing gives no value."""
    for index, (question, _, _) in reversed(list(enumerate(performance.answers))):
        if question.wanted.kind is not Kind.CONFIRM and position in (None, question.details.get("position")):
            return index if performance.can_return_to(index) else None
    return None


def amended(performance: Performance, index: int, value: Any, now: float) -> list[Answered]:
    """The answers with one replaced or added. Cards read after a replaced card stay; all else goes."""
    answers = performance.answers
    question = answers[index].question if index < len(answers) else performance.question
    assert question is not None
    later = takewhile(
        lambda old: holds_a_card(old) and old.question.name == question.name, answers[index + 1 :]
    )
    return [*answers[:index], Answered(question, value, now), *later]
