from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import comb
from random import Random

import pytest

from voice_magician.cards import RANKS
from voice_magician.tricks.riffle import fishing, maths
from voice_magician.tricks.riffle.spectator import Shuffler

FIRST = (6, 2, 7, 8, 9, 3, 4, 10, 1, 5, 11, 12, 13)
SECOND = (13, 1, 9, 10, 2, 3, 4, 5, 6, 12, 7, 11, 8)
THIRD = (9, 10, 11, 12, 3, 13, 1, 4, 2, 5, 6, 7, 8)
IMPOSSIBLE = (1, 4, 7, 10, 13, 2, 5, 8, 11, 3, 6, 9, 12)


def posterior(weights):
    return {card: Fraction(weight, sum(weights.values())) for card, weight in weights.items() if weight}


@pytest.mark.parametrize(
    ("order", "winding", "card", "score"),
    [(FIRST, 3, 1, 15), (SECOND, 3, 11, 19), (THIRD, 2, 3, 12), (IMPOSSIBLE, 5, 13, 14), (RANKS, 1, 13, 2)],
)
def test_the_bbc_rule(order, winding, card, score):
    scores = maths.bbc_scores(RANKS, order)
    assert (maths.winding(RANKS, order), maths.suspects(scores)[0], scores[card]) == (winding, card, score)


def test_the_posterior_of_the_bbc_routine():
    assert posterior(maths.bbc_routine(RANKS, FIRST)) == {1: 1}
    assert posterior(maths.bbc_routine(RANKS, SECOND)) == {11: 0.5, 12: 0.5}
    assert posterior(maths.bbc_routine(RANKS, THIRD)) == dict.fromkeys(RANKS, Fraction(1, 13))
    assert posterior(maths.bbc_routine(RANKS, IMPOSSIBLE)) == {}


def test_the_posterior_of_premo():
    assert posterior(maths.premo(RANKS, FIRST)) == {1: 1}
    assert posterior(maths.premo(RANKS, SECOND)) == {12: 1}
    third = posterior(maths.premo(RANKS, THIRD))
    assert round(float(third[2]), 3) == round(float(third[3]), 3) == 0.499
    assert posterior(maths.premo(RANKS, IMPOSSIBLE)) == {}


def spread(chances, outcomes):
    following = Counter()
    for (order, card), chance in chances.items():
        results = list(outcomes(order, card))
        for result in results:
            following[result] += chance / len(results)
    return following


def cuts(order, card):
    return ((order[cut:] + order[:cut], card) for cut in range(len(order)))


def riffles(order, card):
    for tosses in product((0, 1), repeat=len(order)):
        halves = iter(order[: tosses.count(0)]), iter(order[tosses.count(0) :])
        yield tuple(next(halves[toss]) for toss in tosses), card


def deals(order, card):
    left, right = order[0::2][::-1], order[1::2][::-1]
    return [(left + right, card), (right + left, card)]


def burials(order, _):
    for depth in range(len(order)):
        yield from [((*order[1 : depth + 1], order[0], *order[depth + 1 :]), order[0])] * comb(
            len(order) - 1, depth
        )


def enumerated(size, *deeds):
    chances = {(tuple(range(1, size + 1)), None): Fraction(1)}
    for deed in deeds:
        chances = spread(chances, deed)
    return chances


def assert_proportional(chances, decoder, size):
    reference = tuple(range(1, size + 1))
    ratios = {
        Fraction(weight) / chances[order, card] if chances[order, card] else weight
        for order, _ in list(chances)
        for card, weight in decoder(reference, order).items()
    }
    assert len(ratios - {0}) == 1
    assert all(decoder(reference, order)[card] for (order, card), chance in chances.items() if chance)


def test_the_forgiving_weights_match_an_exhaustive_count():
    routines = (
        (18, (cuts, riffles, cuts, burials)),
        (1, (cuts, riffles, cuts, burials, cuts)),
        (1, (cuts, riffles, riffles, cuts, burials)),
    )
    mixture = Counter()
    for share, deeds in routines:
        mixture.update({outcome: share * chance for outcome, chance in enumerated(6, *deeds).items()})
    assert_proportional(mixture, maths.forgiving, 6)


def test_the_deals_weights_match_an_exhaustive_count():
    assert_proportional(enumerated(7, cuts, deals, cuts, burials), maths.dealt, 7)


@pytest.mark.parametrize(("shuffle", "decoder"), [("riffle", maths.forgiving), ("deal", maths.dealt)])
def test_either_end_gives_the_same_weights_and_the_true_direction(shuffle, decoder):
    for seed in range(100):
        spectator = Shuffler(Random(seed))
        for action in ("cut", shuffle, "cut", "take-top", "bury"):
            spectator.do(action)
        order = tuple(spectator.packet)
        weights = maths.either_end(decoder, RANKS, order)
        assert weights == maths.either_end(decoder, RANKS, order[::-1])
        assert weights[spectator.secret]
        assert maths.oriented(decoder, RANKS, order[::-1]) == order


def test_one_question_separates_any_two_cards():
    for first, second in combinations(RANKS, 2):
        ranks = fishing.QUESTIONS[fishing.best_question({first: 1, second: 1})]
        assert (first in ranks) != (second in ranks)


def test_a_card_is_settled_from_99_per_cent():
    assert fishing.is_settled({1: 99, 2: 1})
    assert not fishing.is_settled({1: 98, 2: 1})
