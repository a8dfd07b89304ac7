"""An operator's correction, as an edit to the journal."""

from collections.abc import Callable
from typing import Any, NamedTuple

from voice_magician.dialogue.journal import Entry, Journal
from voice_magician.dialogue.questions import APPLAUSE
from voice_magician.dialogue.reading import Cards, overwritten
from voice_magician.dialogue.script import Question
from voice_magician.language.meaning import LISTS, Correction, Kind, Wanted


class Target(NamedTuple):
    """What is to be corrected. `edit` gives the values that then stand from `entry`, or None for a misfit."""

    wanted: Wanted
    entry: int
    edit: Callable[[Any], list[Any] | None]


def _holds_a_card(entry: Entry) -> bool:
    return entry.question.wanted.kind in LISTS and entry.value is not None


def _last(journal: Journal, is_it: Callable[[Question], bool]) -> int | None:
    return max((index for index, entry in enumerate(journal.entries) if is_it(entry.question)), default=None)


def last_answer(journal: Journal) -> int | None:
    return _last(journal, lambda question: question is not APPLAUSE)


def is_mid_list(journal: Journal) -> bool:
    """Whether the open question wants the card after the one last given."""
    question, entries = journal.question, journal.entries
    if question is None or not entries:
        return False
    return question.so_far == (*entries[-1].question.so_far, entries[-1].value)


def _list_after(entry: Entry) -> Cards:
    """The cards as they stand once this answer about them is taken."""
    question, value, _ = entry
    if question.wanted.kind in LISTS:
        return overwritten(question.before, 0, (*question.so_far, value) if value else question.so_far)
    agreed = (
        question.details["value"] if value is True else value.value if isinstance(value, Correction) else ()
    )
    return overwritten(question.so_far, question.details["position"] - 1, agreed)


def _answer_at(index: int, question: Question, later: Cards = ()) -> Target:
    """`later` are the cards that were read after it, and stay."""

    def edit(value: Any) -> list[Any] | None:
        if value == () or question.fault_in(value):
            return None
        return [*value, *later[len(value) - 1 :]] if question.wanted.kind in LISTS else [value]

    return Target(question.wanted, index, edit)


def _card_in_the_run(journal: Journal, position: int) -> Target | None:
    """Among the cards that are being read now."""
    entries, later = journal.entries, list[Any]()
    for index in reversed(range(len(entries) if is_mid_list(journal) else 0)):
        question, card, _ = entries[index]
        if not _holds_a_card(entries[index]):
            break
        if question.details["position"] == position:
            return _answer_at(index, question, tuple(later))
        later.insert(0, card)
    return None


def _card_in_the_list(journal: Journal, position: int | None) -> Target | None:
    """The list's answers give way to its cards as they stand, so that no earlier mending is lost.

    With no position, the given cards replace its last ones.
    """
    last = _last(journal, lambda question: "position" in question.details)
    if last is None:
        return None
    asked = journal.question
    in_question = asked.so_far if asked and asked.wanted.kind is Kind.CONFIRM else ()
    cards = in_question or _list_after(journal.entries[last])
    first = _last(
        journal,
        lambda question: (
            question.details.get("position") == 1 and question.details.get("count", 0) >= len(cards)
        ),
    )
    if first is None or (position or 0) > len(cards):
        return None
    question = journal.entries[first].question

    def edit(given: Cards) -> list[Any] | None:
        start = position - 1 if position else len(cards) - len(given)
        mended = overwritten(cards, start, given)
        return list(mended) if given and start >= 0 and len(mended) <= question.details["count"] else None

    return Target(question.wanted, first, edit)


def _target(journal: Journal, question: Question, position: int | None) -> Target | None:
    if position is None and question.wanted.kind is Kind.CONFIRM and "position" in question.details:
        # A whole hand that is said back has no one card in question, so it is the last that is meant.
        return _card_in_the_list(journal, None if question.said_back else question.details["position"])
    if position is None:
        # Agreeing gives no value.
        index = _last(journal, lambda asked: asked.wanted.kind is not Kind.CONFIRM and asked is not APPLAUSE)
        if index is None:
            return None
        if not _holds_a_card(entry := journal.entries[index]):
            return _answer_at(index, entry.question)
        position = entry.question.details["position"]
    return _card_in_the_run(journal, position) or _card_in_the_list(journal, position)


def target(journal: Journal, position: int | None, doubt: Question | None) -> Target | None:
    """The card at this position or, with none, the answer that is in doubt or was last given."""
    assert journal.question is not None
    if doubt and position is None:
        position = doubt.details.get("position")
        if position == journal.question.details.get("position"):
            return _answer_at(len(journal.entries), journal.question)
    found = _target(journal, journal.question, position)
    return found if found and journal.can_return_to(found.entry) else None


def make(journal: Journal, index: int, values: list[Any], now: float) -> None:
    journal.rewrite(journal.entries[:index])
    for value in values:
        journal.answer(value, now)
    # The operator has vouched for it, and saying it back would give the correction away.
    if (question := journal.question) and question.wanted.kind is Kind.CONFIRM and question.said_back:
        journal.answer(True, now)
