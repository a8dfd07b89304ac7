from itertools import pairwise
from random import Random

import pytest

from tests.support.spectators import obedient
from tests.support.table import Table
from voice_magician.dialogue.events import Corrected
from voice_magician.tricks.forged_digit import maths


def at_the_reading(**options):
    """With the pair of the vectors: 472 x 79 x 35 x 97 is 126592760."""
    tables = (Table("forged-digit", seed=seed, **options).go_to("product") for seed in range(20))
    return next(table for table in tables if "times 79" in table.actions)


@pytest.mark.parametrize(("first", "second"), maths.PAIRS)
def test_every_forgery_leaves_a_remainder_of_its_own(first, second):
    remainders = {change * 10**place % (first * second) for change in range(-9, 10) for place in range(9)}
    assert len(remainders) == 162 + 1


@pytest.mark.parametrize(
    "lines",
    [
        ("126192760", "that's all"),
        ("126,192,760", ""),
        ("1 2 6 1 9 2 7 6 0, that's all",),
        ("one two six", "one nine two", "seven six oh and that's it"),
        ("one two five no six", "1", "8", "no, nine", "2 7 6 5", "go back", "zero", "done"),
        ("the number is 126192760", "that's all"),
    ],
)
def test_the_digits_are_taken_as_people_give_them(lines):
    table = at_the_reading().type(*lines)
    assert table.asks("kind", "value") == ("confirm", [1, 2, 6, 1, 9, 2, 7, 6, 0])
    assert table.type("yes").reveals == [[4, 5]]
    assert "fourth digit. You said one, and it should be five" in table.text


@pytest.mark.parametrize(("read", "found"), [("126592760", None), ("026592760", [1, 1])])
def test_an_honest_reading_and_a_forged_zero_at_the_front(read, found):
    assert at_the_reading().type(f"{read} that's all", "yes").reveals == [found]


def test_where_nothing_fits_it_is_heard_again_and_then_begun_afresh():
    table = at_the_reading().type("126192780 that's all", "yes")
    assert table.asks("name", "position") == ("product", 1)
    table.type("126192780 that's all", "yes", "yes")
    assert (table.reveals, table.ask["actions"]) == ([], ["enter 3"])


@pytest.mark.parametrize("mending", ["no, the eighth is six", "no, 126192760"])
def test_a_misheard_digit_is_put_right_as_it_is_read_back(mending):
    assert at_the_reading().type("126192780 that's all", mending, "yes").reveals == [[4, 5]]


def test_an_operator_puts_one_digit_right():
    table = at_the_reading(on_stage=True).type("026192780 that's all").send(Corrected("6", 8))
    assert table.asks("kind", "value") == ("confirm", [0, 2, 6, 1, 9, 2, 7, 6, 0])


@pytest.mark.parametrize(
    "line", ["that's all", "1234567890123", "twelve apples", "one hundred and twenty six million"]
)
def test_what_is_no_reading_is_refused(line):
    table = at_the_reading().type(line)
    assert (table.heard["value"], table.ask["position"], bool(table.text)) == (None, 1, True)


def test_the_pair_changes_at_each_showing():
    table = Table(*["forged-digit"] * 8).play(obedient("forged-digit", Random(0)).reply)
    firsts = table.actions[1::4]
    assert all(first != second for first, second in pairwise(firsts))
