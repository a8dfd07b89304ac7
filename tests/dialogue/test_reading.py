from functools import partial
from statistics import fmean

import pytest

from tests.support.spectators import SlipsOnce, shows
from tests.support.table import READING, Table

IMPOSSIBLE = "1 3 5 7 9 11 13 2 4 6 8 10 12"


@pytest.fixture
def table():
    return Table("riffle").go_to("reading")


def test_a_reading_comes_in_any_grouping_with_a_tick_a_card_and_no_word(table):
    table.type("6 2 7")
    assert [event["name"] for event in table.turn if event["event"] == "tone"] == ["got"] * 3
    assert (table.text, *table.asks("position", "count")) == ("", 4, 10)
    assert table.type("8", "9 3 4 10 1 5 11 12", "13").reveals == [1]


def test_no_nine_replaces_the_last_card_and_scratch_that_drops_it(table):
    table.say("six two five").say("no seven").say("read it back")
    assert "six, two, seven." in table.text
    assert "seven" in table.say("scratch that").text
    assert "six, two." in table.say("read it back").text


def test_more_cards_than_are_wanted_are_refused(table):
    table.type("6 2 7", READING)
    assert (table.heard["value"], *table.asks("kind", "position")) == (None, "ranks", 4)


def test_a_doubled_card_in_one_breath_costs_one_question(table):
    table.type(READING.replace("9", "9 9"))
    assert table.heard["value"] is None
    assert table.type("yes").reveals == [1]


def test_a_repeated_card_is_named_and_located(table):
    table.type(READING.replace("9", "5"))
    assert "I have two fives and no nine. Was the card after the eight a nine?" in table.text
    assert table.asks("kind", "name", "value", "position") == ("confirm", "reading", [9], 5)
    assert not table.reveals
    assert table.type("yes").reveals == [1]


def test_a_bare_no_brings_another_question(table):
    first = table.type(READING.replace("9", "5")).ask
    assert table.type("no").ask["kind"] == "confirm"
    assert table.ask != first


def test_a_lost_card_is_found_when_the_reader_has_no_more(table):
    table.type(READING.replace("3 4", "4"), "that's all")
    assert "I have no three" in table.text
    assert table.ask["value"][0] == 3


def test_a_likely_swap_is_asked_about(table):
    table.type("6 2 7 8 9 3 4 10 1 5 12 11 13")
    assert table.asks("value", "position") == ([11, 12], 11)
    assert table.type("yes").reveals == [1]


def test_an_impossible_order_is_read_back_and_becomes_the_new_reference(table):
    table.type(IMPOSSIBLE)
    groups = []
    while table.ask["kind"] == "confirm":
        groups.append(table.ask["value"])
        table.type("yes")
    assert groups == [[1, 3, 5, 7], [9, 11, 13, 2], [4, 6, 8, 10, 12]]
    assert (table.reveals, table.ask["actions"]) == ([], ["cut"])
    assert table.stored["order"] == tuple(map(int, IMPOSSIBLE.split()))


def test_only_the_group_that_was_wrong_is_read_again(table):
    table.type("6 2 7 8 10 4 3 9 1 5 11 12 13")
    while table.asks("position", "value") != (5, [10, 4, 3, 9]):
        table.type("yes" if table.ask["value"] == [6, 2, 7, 8] else "no")
    assert table.type("no").asks("kind", "position", "count") == ("ranks", 5, 4)
    assert table.type("9 3 4 10").reveals == [1]


def test_a_packet_that_really_lacks_a_card_is_never_revealed_or_stored(table):
    table.type("5 " * 13)
    while table.ask["kind"] == "confirm":
        table.type("yes")
    assert (table.reveals, table.ask["actions"], table.stored["order"]) == ([], ["sort"], tuple(range(1, 14)))


def test_a_doubtful_card_is_asked_about_and_an_unread_rank_is_preferred(table):
    table.say("five").say("five", "nine", sure=False)
    assert table.asks("kind", "value", "position") == ("confirm", [9], 2)
    assert "five, four." in table.say("no four").say("read it back").text


def test_a_doubtful_correction_replaces_the_last_card(table):
    table.say("five two").say("no nine", sure=False)
    assert table.asks("value", "position") == ([9], 2)
    assert "five, nine." in table.say("yes").say("read it back").text


def test_a_repeated_card_in_a_hand_costs_only_that_card():
    table = Table("five-cards").go_to("shown").type("QH 10D 10D 4D")
    assert table.asks("value", "position") == (["10D"], 2)
    assert table.type("yes").asks("kind", "position", "count") == ("cards", 3, 1)
    assert table.type("10C", "yes").reveals == ["5H"]


@pytest.mark.parametrize("slip", ["misheard", "lost", "doubled"])
def test_one_slip_never_costs_a_new_reading(slip):
    outcomes = shows("riffle", partial(SlipsOnce, slip=slip), 100)
    assert sum(outcome.right for outcome in outcomes) >= 98
    assert (
        fmean(sum(ask["kind"] in ("ranks", "confirm") for ask in outcome.asks) - 13 for outcome in outcomes)
        <= 4
    )
