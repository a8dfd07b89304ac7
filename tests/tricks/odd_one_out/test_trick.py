from random import Random

from tests.support.spectators import obedient
from tests.support.table import Table
from voice_magician.tricks.odd_one_out import maths
from voice_magician.tricks.odd_one_out.maths import cut, finished, turned

START = maths.prepared(maths.FRESH)


def test_the_vectors():
    assert finished(START) == "Dabc"
    assert finished(turned(cut(turned(cut(START, 1), 2), 3), 2)) == "caDb"
    assert finished(turned(cut(turned(cut(turned(START, 2), 2), 4), 1), 2)) == "dBAC"


def test_it_works_from_every_state_that_mixing_can_reach():
    states = {START}
    while (
        more := {each for state in states for each in (cut(state, 1), turned(state, 2), turned(state, 4))}
        - states
    ):
        states |= more
    assert (len(states), {maths.odd_ones(finished(state)) for state in states}) == (48, {"d"})


def test_the_volunteers_calls_order_no_deed_and_come_to_an_end():
    table = Table("odd-one-out").go_to("call").say("flip")
    assert table.asks("name", "actions") == ("call", None)
    assert table.type(*["cut"] * 7).ask["actions"] == ["turn-top", "top-under"]


def test_with_no_odd_card_nothing_is_revealed_and_there_is_a_second_round():
    table = Table("odd-one-out").go_to("fish").type("no", "yes")
    assert (table.reveals, table.ask["name"]) == ([], "again")
    assert table.until("verdict", obedient("odd-one-out", Random(0))).reveals == [True]
