"""A de Bruijn stack: round the deck, no two runs of six colours are alike."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from voice_magician.cards import DECK, Card
from voice_magician.language import wording
from voice_magician.language.cards import read_cards
from voice_magician.language.tokens import tokens

SEATS = range(1, 7)
# People's decks are in this order, so it can never change.
STACK = read_cards(
    tokens(
        "2S 5H 2D TD 6C JD QD KC KD 7S 9C 9D 5S 7H 4S 6S 9S 8D KS 3C 8H 2H JH KH 5C TH "
        "AS AD 4C 6H 9H QC 7C 3H QS JS TS AC JC 4D TC 5D 6D 3D 7D AH 8S 3S QH 4H 8C 2C"
    )
)
_MISHEARD = 0.05
_COUNTED_BACKWARDS, _DISTURBED = 0.03, 0.1
_SURE = 0.99

Hand = tuple[Card, ...]
HANDS = tuple((STACK * 2)[cut : cut + len(SEATS)] for cut in range(len(STACK)))


class Fact(NamedTuple):
    seat: int
    name: str
    cards: tuple[Card, ...]  # of which it is true

    def holds_of(self, hand: Hand) -> bool:
        return hand[self.seat - 1] in self.cards


Evidence = Sequence[tuple[Fact, bool]]


def is_red(seat: int) -> Fact:
    return Fact(seat, "red", tuple(card for card in DECK if card.colour == "red"))


def _band(card: Card) -> str:
    return "low" if card.rank <= 5 else "high" if card.rank <= 10 else "picture"


def _facts_of(hand: Hand) -> Iterator[Fact]:
    for seat, held in zip(SEATS, hand, strict=True):
        yield Fact(
            seat, wording.one_of_suit(held.suit), tuple(card for card in DECK if card.suit == held.suit)
        )
        yield Fact(seat, _band(held), tuple(card for card in DECK if _band(card) == _band(held)))


def _denials(hand: Hand, evidence: Evidence) -> int:
    return sum(fact.holds_of(hand) != said for fact, said in evidence)


def chances(evidence: Evidence) -> dict[Hand, float]:
    """Likeliest first. What they lack of 1 is the chance that the stack has been disturbed."""
    priors = dict.fromkeys(HANDS, 1 - _COUNTED_BACKWARDS - _DISTURBED)
    priors |= {hand[::-1]: _COUNTED_BACKWARDS for hand in HANDS}
    heard_right, odds = (1 - _MISHEARD) ** len(evidence), _MISHEARD / (1 - _MISHEARD)
    weights = {
        hand: prior / len(HANDS) * heard_right * odds ** _denials(hand, evidence)
        for hand, prior in priors.items()
    }
    shares = ((len(fact.cards) / len(DECK), said) for fact, said in evidence)
    total = sum(weights.values()) + _DISTURBED * prod(share if said else 1 - share for share, said in shares)
    return {hand: weights[hand] / total for hand in sorted(weights, key=lambda hand: -weights[hand])}


def is_settled(chance: dict[Hand, float]) -> bool:
    return max(chance.values()) >= _SURE


def is_disturbed(chance: dict[Hand, float]) -> bool:
    return sum(chance.values()) <= 1 - _SURE


def statement(evidence: Evidence) -> Fact:
    """Something new that is true of the likeliest hand, and tells it from its rivals."""
    chance, asked = chances(evidence), {fact for fact, _ in evidence}
    best = next(iter(chance))
    facts = [fact for fact in _facts_of(best) if fact not in asked] or list(_facts_of(best))
    if len(evidence) == len(SEATS) and best in HANDS and not _denials(best, evidence):
        rivals = [hand for hand in HANDS if _denials(hand, evidence) == 1]
        return next(fact for fact in facts if not any(map(fact.holds_of, rivals)))
    half = sum(chance.values()) / 2
    return min(
        facts, key=lambda fact: abs(sum(chance[hand] for hand in filter(fact.holds_of, chance)) - half)
    )
