from random import Random

import pytest

from tests.support.spectators import obedient
from tests.support.table import Table
from voice_magician.tricks.star_sign.maths import SIGNS


def asked_of(sign, wrong_at=None):
    table, answers = Table("star-sign").type("ready"), []
    while not table.reveals:
        answers.append((sign in table.ask["yes_if"]) != (len(answers) == wrong_at))
        table.type("yes" if answers[-1] else "no")
    return table, answers


@pytest.mark.parametrize("sign", SIGNS)
def test_every_sign_is_found_in_seven_letters_with_two_noes_at_most(sign):
    table, answers = asked_of(sign)
    assert (table.reveals, len(answers) <= 7, answers.count(False) <= 2) == ([sign], True, True)


def test_any_one_wrong_answer_is_mended():
    cases = [(sign, place) for sign in SIGNS for place in range(7)]
    assert [case for case in cases if asked_of(*case)[0].reveals != [case[0]]] == []


def test_after_a_miss_the_nearest_other_sign_is_tried():
    first, second = asked_of("taurus")[0].type("no").reveals
    assert first != second


def test_someone_who_denies_everything_is_not_asked_for_ever():
    table = Table("star-sign").until("fish", obedient("star-sign", Random(0))).play(lambda _: "no")
    assert len(table.reveals) == 2
