"""Finding the one card that was moved in a shuffled packet.

A decoder gives each card an integer weight, in proportion to the chance that it is the chosen one
and that the packet then came to this order. Weights are exact, and comparable between orders.
"""

from collections.abc import Callable, Mapping, Sequence
from math import comb

Order = Sequence[int]
Weights = dict[int, int]
Decoder = Callable[[Order, Order], Weights]


def _places(reference: Order, order: Order) -> list[int]:
    """Where each card of the reference now lies."""
    place = {card: index for index, card in enumerate(order)}
    return [place[card] for card in reference]


def _neighbours(places: list[int]) -> list[tuple[int, int, int]]:
    return list(zip(places[-1:] + places[:-1], places, places[1:] + places[:1], strict=True))


def _winding(places: list[int]) -> int:
    return sum(after < here for _, here, after in _neighbours(places))


def winding(reference: Order, order: Order) -> int:
    """How many times one goes round the packet to meet its cards in their old order."""
    return _winding(_places(reference, order))


def bbc_scores(reference: Order, order: Order) -> Weights:
    """How far each card lies from its two old neighbours. The BBC rule names the highest."""
    size = len(order)
    spans = _neighbours(_places(reference, order))
    return {
        card: (here - before) % size + (after - here) % size
        for card, (before, here, after) in zip(reference, spans, strict=True)
    }


def bbc_routine(reference: Order, order: Order) -> Weights:
    """Draw any card, cut, replace it anywhere, riffle, cut."""
    size, turns = len(order), winding(reference, order)
    return {
        card: comb(max(size - turns + (score > size), 0), size - 2)
        for card, score in bbc_scores(reference, order).items()
    }


def _premo(places: list[int], riffles: int) -> list[int]:
    size, turns = len(places), _winding(places)
    weights = []
    for before, here, after in _neighbours(places):
        turns_with_card_on_top = turns + 1 - (here < before) - (after < here)
        ways_to_shuffle = comb(size + 2**riffles - turns_with_card_on_top - 1, size - 1)
        weights.append(comb(size - 1, here) * ways_to_shuffle)
    return weights


def premo(reference: Order, order: Order) -> Weights:
    """Cut, riffle, cut, look at the top card and bury it near the middle."""
    return dict(zip(reference, _premo(_places(reference, order), riffles=1), strict=True))


def forgiving(reference: Order, order: Order) -> Weights:
    """Premo as ordered (90%), with a cut at the end (5%), or with a second riffle (5%)."""
    size, places = len(order), _places(reference, order)
    cuts = [_premo([(place + cut) % size for place in places], riffles=1) for cut in range(size)]
    twice = _premo(places, riffles=2)
    # Over one denominator: a second riffle has 2^(size-1) times the outcomes, a last cut `size` times.
    outcomes = 2 ** (size - 1)
    return {
        card: outcomes * (18 * size * cuts[0][index] + sum(cut[index] for cut in cuts)) + size * twice[index]
        for index, card in enumerate(reference)
    }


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
