"""Taking a list of cards, saying it back, and mending it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voice_magician.dialogue import repairs
from voice_magician.dialogue.patter import Line, line
from voice_magician.dialogue.questions import confirm
from voice_magician.dialogue.repairs import Reading, Repair, is_whole, overwritten
from voice_magician.dialogue.script import Ask, Script
from voice_magician.language import wording
from voice_magician.language.meaning import Correction, Kind, Wanted
from voice_magician.magic.cards import RANKS, Card

Cards = tuple[Any, ...]

_GROUPS = (range(4), range(4, 8), range(8, 13))
_MOST_REFUSED_GUESSES = 4


def _at_most(room: int) -> Callable[[Cards], Line | None]:
    def fault_in(cards: Cards) -> Line | None:
        if len(cards) > room:
            return line(
                "aside.too-many", got=wording.counted(len(cards), "card"), room=wording.small_number(room)
            )
        return None

    return fault_in


def _next_card(first: Ask, cards: Cards, total: int) -> Ask:
    """The question for the card after these, in a list that `first` opened."""
    room = total - len(cards)
    one_short_of_a_packet = total == len(RANKS) and len(set(cards)) == len(cards) == total - 1

    def fault_in(more: Cards) -> Line | None:
        if not more and not one_short_of_a_packet:
            return line(
                "aside.too-few", got=wording.counted(len(cards), "card"), room=wording.small_number(room)
            )
        return _at_most(room)(more)

    return replace(
        first,
        details={**first.details, "position": len(cards) + 1, "count": room},
        fault_in=fault_in,
        expects=lambda more: len(set(more) - set(cards)) == len(more),
        so_far=cards,
        status=line("aside.so-far", cards=wording.names(cards)) if cards else None,
    )


def collect(first: Ask, total: int, cards: Cards = ()) -> Script[Cards]:
    """Takes cards until there are `total`, saying nothing between them. A packet may stop one short."""
    question = first
    while len(cards) < total:
        card = yield _next_card(question, cards, total)
        if card is None:
            break
        cards = (*cards, card)
        key = "aside.last-card" if len(cards) == len(RANKS) - 1 else "aside.next-card"
        reminder = line(key, got=wording.counted(len(cards), "card"), last=wording.name(card))
        question = replace(first, prompt=None, reminder=reminder)
    return cards


def _confirm_cards(first: Ask, cards: Cards, start: int, proposed: Cards, prompt: Line) -> Ask:
    return replace(
        confirm(first.name, proposed, prompt, first.wanted, position=start + 1),
        fault_in=_at_most(len(cards) - start),
        status=line("aside.so-far", cards=wording.names(cards)),
        so_far=cards,
    )


def _read_again(first: Ask, cards: Cards, places: range) -> Script[Cards]:
    count = wording.counted(len(places), "card")
    prompt = line("aside.read-again", count=count, where=_where(cards, places.start))
    again = yield from collect(
        replace(first, prompt=prompt, reminder=None), places.stop, cards[: places.start]
    )
    return overwritten(cards, 0, again)


def _check(
    first: Ask, cards: Cards, places: range, prompt: Line, said_back: bool = False
) -> Script[Cards | None]:
    """Says these places back. Gives the corrected cards, or None if they stand."""
    question = _confirm_cards(first, cards, places.start, cards[places.start : places.stop], prompt)
    answer = yield replace(question, said_back=said_back)
    if answer is True:
        return None
    if isinstance(answer, Correction):
        return overwritten(cards, places.start, answer.value)
    return (yield from _read_again(first, cards, places))


def _where(cards: Cards, index: int) -> Line:
    if index == 0:
        return line("aside.at-the-start")
    if cards.count(cards[index - 1]) > 1:
        return line("aside.in-place", ordinal=wording.ordinal(index + 1))
    return line("aside.after", card=wording.name(cards[index - 1]))


def read_hand(
    first: Ask, total: int, wording_of: Callable[[tuple[Card, ...]], Line]
) -> Script[tuple[Card, ...]]:
    """Different cards that nothing can check, so they are said back until they are agreed to."""
    first = replace(first, said_back=True)
    cards = yield from collect(first, total)
    while True:
        if twins := [index for index, card in enumerate(cards) if cards.count(card) > 1]:
            early = twins[0]
            late = cards.index(cards[early], early + 1)
            prompt = line("aside.twice", card=wording.name(cards[early]), ordinal=wording.ordinal(early + 1))
            mended = yield from _check(first, cards, range(early, early + 1), prompt)
            cards = mended or (yield from _read_again(first, cards, range(late, late + 1)))
        elif mended := (yield from _check(first, cards, range(total), wording_of(cards), said_back=True)):
            cards = mended
        else:
            return cards


def _proposal(repair: Repair, reading: Reading) -> Line:
    mended = repair.applied(reading)
    name = wording.name(repair.subject)
    return line(
        f"aside.{repair.slip}",
        card=name,
        a_card=wording.with_article(name),
        other=wording.name(repair.ranks[-1]),
        twin=wording.name(max(reading, key=reading.count)),
        where=_where(mended, mended.index(repair.subject)),
    )


def read_packet(
    prompt: Line, weigh: Callable[[Reading], int], is_as_ordered: Callable[[Reading], bool]
) -> Script[Reading]:
    """Thirteen ranks, mended until they make an order that the routine can give, or all are vouched for."""
    first = Ask("reading", Wanted(Kind.RANKS), prompt)
    reading: Reading = yield from collect(first, len(RANKS))
    told = ""
    if len(reading) < len(RANKS):
        yield line("aside.faults", faults=wording.packet_faults(reading))
        reading += reading[-1:]
        told = wording.packet_faults(reading)
    refused: set[Repair] = set()
    vouched: set[int] = set()
    unchecked = list(_GROUPS)

    def weigh_if_as_ordered(order: Reading) -> int:
        return weigh(order) if is_as_ordered(order) else 0

    while not (is_whole(reading) and is_as_ordered(reading)):
        whole = is_whole(reading)
        if not whole and told != (told := wording.packet_faults(reading)):
            yield line("aside.faults", faults=told)
        guesses_left = (1 if whole else _MOST_REFUSED_GUESSES) > len(refused)
        repair = guesses_left and repairs.likeliest(
            reading, weigh_if_as_ordered if whole else weigh, refused, vouched
        )
        before = reading
        if repair:
            answer = yield _confirm_cards(
                first, reading, repair.start, repair.ranks, _proposal(repair, reading)
            )
            if answer is not True:
                refused.add(repair)
            if answer is not False:
                ranks = repair.ranks if answer is True else answer.value
                reading = overwritten(reading, repair.start, ranks)
                vouched.update(range(repair.start, repair.start + len(ranks)))
        elif unchecked:
            group = unchecked.pop(0)
            key = "aside.read-back" if group is _GROUPS[0] else "aside.read-back-more"
            prompt = line(key, cards=wording.names(reading[group.start : group.stop]))
            reading = (yield from _check(first, reading, group, prompt)) or reading
            vouched.update(group)
        else:
            break
        if reading != before:
            refused.clear()
            # A correction can be misheard too, so the groups that it touched may be read back again.
            changed = {index for index, rank in enumerate(reading) if rank != before[index]}
            unchecked = [group for group in _GROUPS if group in unchecked or changed & set(group)]
    return reading
