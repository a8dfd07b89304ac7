"""Choosing what a turn of speech meant, from the recognizer's guesses and what the question knows."""

from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from voice_magician.dialogue.events import Certainty, FreeWords, Spoken
from voice_magician.dialogue.script import Question
from voice_magician.language.commands import TALK, Command
from voice_magician.language.everyday import is_negated, phrases_of, respelt
from voice_magician.language.finding import values_in
from voice_magician.language.interpreter import WORDS_OF_TALK, Interpreter
from voice_magician.language.meaning import Correction, Kind, Meaning, Wanted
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
    said = question.details.get("value")
    return isinstance(value, Correction) and not value.denies and value.value in (said, (said,))


def is_plainly_ready(text: str, wanted: Wanted) -> bool:
    """Strays seldom come out as this word, and a yes to "did you say ready?" would be heard no better."""
    return wanted.kind is Kind.READY and first_phrase("answers", "ready") in text.split()


def _listed(spoken: Spoken, question: Question) -> Hearing:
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


def _names_a_value(meaning: Meaning, question: Question) -> bool:
    return meaning.value is not None and not is_yes_or_no(meaning.value) and not question.wanted.options


def _is_borne_out(meaning: Meaning, free: FreeWords, question: Question) -> bool:
    """By the recognizer's own words: poor English, but it is the better judge of a card or a "not"."""
    witness = respelt(free.witness)
    if _names_a_value(meaning, question):
        return values_in(witness, question.wanted) == values_in(respelt(free.text), question.wanted)
    if (
        meaning.value is not None
        and not is_negated(respelt(free.text))
        and (free.may_be_denied or is_negated(witness))
    ):
        return False
    return (
        len(free.text.split()) > 1
        or witness == respelt(free.text)
        or meaning.command in (*TALK, Command.REPEAT)
    )


def likeliest(spoken: Spoken, question: Question, interpreter: Interpreter) -> Hearing:
    """The listed phrases go first. A free transcript speaks only for what they could not have heard."""
    listed, free = _listed(spoken, question), spoken.free
    if listed.meaning.gist is None and not free:
        return listed._replace(
            meaning=replace(listed.meaning, is_talk=len(listed.text.split()) >= WORDS_OF_TALK)
        )
    if not free or (listed.meaning.gist and spoken.certainty is Certainty.SURE):
        return listed
    if question.wanted.kind is Kind.PAUSED and len(free.text.split()) == 1:
        return listed  # a pause is for talking to others, to whom people say "yes" and "okay"
    meaning, length = interpreter.interpret(free.text, question.setting, typed=False), len(free.text.split())
    if not (meaning.gist and meaning.sure) and len(respelt(free.witness)) > 1:
        # The recognizer's own words may be the better transcript, though no listed phrase.
        second = interpreter.interpret(free.witness, question.setting, typed=False)
        if second.is_free and second.gist and second.sure:
            agree = (
                second.gist == meaning.gist
                and not (free.suspect or free.may_be_denied)
                and not _names_a_value(second, question)
            )
            return Hearing(
                free.witness, replace(second, sure=agree), Certainty.SURE if agree else Certainty.UNSURE
            )
    if meaning.gist is None:
        return listed if listed.meaning.gist else Hearing(free.text, meaning, Certainty.UNSURE)
    is_sentence = length > 1 and (meaning.is_free or bool(meaning.command) or is_negated(respelt(free.text)))
    if not is_sentence:
        # The recognizer has weighed this very phrase, and one stray word is like many things.
        is_new = length > 2 if not meaning.is_free else interpreter.is_known(free.text, question.setting)
        if listed.meaning.gist or not is_new:
            return listed
    contradicts = listed.meaning.gist not in (None, meaning.gist) and listed.meaning.value is not None
    is_doubtful = (
        free.suspect or (contradicts and meaning.command is None) or not (is_sentence or meaning.is_free)
    )
    sure = meaning.sure and not is_doubtful and _is_borne_out(meaning, free, question)
    return Hearing(
        free.text, replace(meaning, is_free=True, sure=sure), Certainty.SURE if sure else Certainty.UNSURE
    )


def is_hasty(spoken: Spoken, hearing: Hearing, question: Question) -> bool:
    """An "okay" that comes before the deed could be done may only mean that the order was understood."""
    is_early = spoken.seconds_after_order is not None and spoken.seconds_after_order < question.seconds
    return is_early and respelt(hearing.text) in phrases_of("acknowledgement")


def as_typed(text: str, question: Question, interpreter: Interpreter) -> Hearing:
    meaning = interpreter.interpret(text, question.setting, typed=True)
    return Hearing(text, meaning, Certainty.SURE if meaning.sure else Certainty.UNSURE)


def without_stammer(cards: tuple[Any, ...], room: int) -> tuple[Any, ...] | None:
    """A list that is one too long only because a card in it was doubled, without that double."""
    single = tuple(card for card, _ in groupby(cards))
    return single if len(cards) - 1 == len(set(single)) == len(single) == room > 1 else None
