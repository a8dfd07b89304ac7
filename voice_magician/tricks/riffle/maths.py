"""Finding the one card that was moved in a shuffled packet.

A decoder gives each card an integer weight, in proportion to the chance that it is the chosen one
and that the packet then came to this order. Weights are exact, and comparable between orders.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import comb

Order = Sequence[int]
Weights = dict[int, int]
Decoder = Callable[[Order, Order], Weights]


def _survey(reference: Order, order: Order) -> tuple[int, dict[int, tuple[int, int, int]]]:
    """The winding, and for each card: steps from its old predecessor and to its old successor; depth."""
    size = len(order)
    depths = [order.index(card) for card in reference]
    ahead = [(depths[(index + 1) % size] - depth) % size for index, depth in enumerate(depths)]
    return sum(ahead) // size, {card: (ahead[i - 1], ahead[i], depths[i]) for i, card in enumerate(reference)}


def winding(reference: Order, order: Order) -> int:
    """How many times one goes round the packet to meet its cards in their old order."""
    return _survey(reference, order)[0]


def bbc_scores(reference: Order, order: Order) -> Weights:
    """How far each card lies from its two old neighbours. The BBC rule names the highest."""
    return {card: behind + ahead for card, (behind, ahead, _) in _survey(reference, order)[1].items()}


def bbc_routine(reference: Order, order: Order) -> Weights:
    """Draw any card, cut, replace it anywhere, riffle, cut."""
    size, turns = len(order), winding(reference, order)
    scores = bbc_scores(reference, order)
    return {card: comb(size - turns + (score > size), size - 2) for card, score in scores.items()}


def _ways(size: int, turns: int, behind: int, ahead: int, depth: int, riffles: int) -> int:
    """The ways to shuffle and bury, for a card at this depth and this far from its old neighbours."""
    turns_with_card_on_top = turns + 1 - (behind > depth) - (depth + ahead >= size)
    return comb(size - 1, depth) * comb(size + 2**riffles - turns_with_card_on_top - 1, size - 1)


@cache
def _forgiving_ways(size: int, turns: int, behind: int, ahead: int, depth: int) -> int:
    by_depth = [_ways(size, turns, behind, ahead, uncut, riffles=1) for uncut in range(size)]
    # Over one denominator: a second riffle has 2^(size-1) times the outcomes, a last cut `size` times.
    once = 2 ** (size - 1) * (18 * size * by_depth[depth] + sum(by_depth))
    return int(once + size * _ways(size, turns, behind, ahead, depth, riffles=2))


def premo(reference: Order, order: Order) -> Weights:
    """Cut, riffle, cut, look at the top card and bury it near the middle."""
    size, (turns, spots) = len(order), _survey(reference, order)
    return {card: _ways(size, turns, *spot, riffles=1) for card, spot in spots.items()}


def forgiving(reference: Order, order: Order) -> Weights:
    """Premo as ordered (90%), with a cut at the end (5%), or with a second riffle (5%)."""
    size, (turns, spots) = len(order), _survey(reference, order)
    return {card: _forgiving_ways(size, turns, *spot) for card, spot in spots.items()}


def dealt(reference: Order, order: Order) -> Weights:
    """Premo with a deal into two piles in place of the riffle, for a packet of odd size.

    Whatever the cuts and the stacking, the deal leaves the old circle taken in steps of minus two.
    """
    size = len(order)
    old_place = {card: index for index, card in enumerate(reference)}
    weights = {}
    for depth, card in enumerate(order):
        rest = [other for other in order if other != card]
        fits = all((old_place[card] - 2 * step) % size == old_place[c] for step, c in enumerate(rest, 1))
        weights[card] = comb(size - 1, depth) * fits
    return weights


def either_end(decoder: Decoder, reference: Order, reading: Order) -> Weights:
    """The weights when the packet may have been read from the top or from the face."""
    forwards, backwards = decoder(reference, reading), decoder(reference, reading[::-1])
    return {card: forwards[card] + backwards[card] for card in forwards}


def oriented(decoder: Decoder, reference: Order, reading: Order) -> tuple[int, ...]:
    """The reading in whichever direction explains it better."""
    return tuple(max(reading, reading[::-1], key=lambda order: sum(decoder(reference, order).values())))


def suspects(weights: Mapping[int, int]) -> list[int]:
    """The possible cards, likeliest first. A tie goes to the higher rank."""
    return sorted((card for card in weights if weights[card]), key=lambda card: (-weights[card], -card))
