"""Choosing what a turn of speech meant, from the recognizer's guesses and what the question knows."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from voice_magician.dialogue.events import Certainty, Spoken
from voice_magician.dialogue.script import Question
from voice_magician.language.meaning import LISTS, Correction, Kind, Meaning, Progress, Wanted
from voice_magician.language.tables import first_phrase
from voice_magician.language.understand import understand


class Hearing(NamedTuple):
    text: str
    meaning: Meaning
    certainty: Certainty = Certainty.SURE


def bare(value: Any) -> Any:
    return value.value if isinstance(value, Correction) else value


def is_yes_or_no(value: Any) -> bool:
    return isinstance(value, bool)


def settles(value: Any, question: Question) -> bool:
    """A yes or no to a confirmation or a pause, which is not worth a "did you say...?" of its own."""
    return question.wanted.kind in (Kind.CONFIRM, Kind.PAUSED) and is_yes_or_no(value)


def repeats_what_was_said_back(value: Any, question: Question) -> bool:
    return isinstance(value, Correction) and not value.denies and value.value == question.details.get("value")


def is_plainly_ready(text: str, wanted: Wanted) -> bool:
    """Strays seldom come out as this word, and a yes to "did you say ready?" would be heard no better."""
    return wanted.kind is Kind.READY and first_phrase("answers", "ready") in text.split()


def likeliest(spoken: Spoken, question: Question) -> Hearing:
    """The first guess, unless it is doubtful and a later one suits the question better."""
    hearings = [
        Hearing(text, understand(text, question.wanted), spoken.certainty) for text in spoken.texts or [""]
    ]

    def suits(hearing: Hearing) -> bool:
        value = bare(hearing.meaning.value)
        if value is None or is_yes_or_no(value):
            return hearing.meaning.gist is not None
        return question.fault_in(value) is None and question.expects(value)

    return hearings[0] if spoken.certainty is Certainty.SURE else next(filter(suits, hearings), hearings[0])


def without_stammer(cards: tuple[Any, ...], room: int) -> tuple[Any, ...] | None:
    """A list that is one too long only because a card in it was doubled, without that double."""
    single = tuple(card for card, _ in groupby(cards))
    return single if len(cards) - 1 == len(set(single)) == len(single) == room > 1 else None


def as_one(turns: Sequence[Spoken], wanted: Wanted) -> Spoken:
    """A recording's turns as one answer: all the cards of a list, or else the first answer."""
    meanings = [understand(turn.texts[0], wanted) for turn in turns]
    answers = [turn for turn, meaning in zip(turns, meanings, strict=True) if meaning.gist is not None]
    if not answers:
        return Spoken((" ".join(turn.texts[0] for turn in turns),), Certainty.UNSURE)
    joined = " ".join(turn.texts[0] for turn in answers)
    if wanted.kind not in LISTS or len(answers) == 1 or understand(joined, wanted).value is None:
        return answers[0]
    # Speech between the cards that was not understood may have been one more card.
    skipped = any(meaning.gist is None and meaning.progress is not Progress.TRAILING for meaning in meanings)
    doubts = [turn.certainty for turn in answers if turn.certainty is not Certainty.SURE]
    return Spoken((joined,), doubts[0] if doubts else Certainty.UNSURE if skipped else Certainty.SURE)
