from random import Random

import pytest

from tests.support.program import Program, said
from tests.support.table import Table
from voice_magician.cards import DECK
from voice_magician.language import wording
from voice_magician.tricks.six_minds import maths
from voice_magician.tricks.six_minds.spectator import Row


def at_the_colours():
    return Table("six-minds", deck="whole").go_to("colour")


def played(hand, wrong_seat=None):
    table = at_the_colours()
    for seat, card in enumerate(hand, 1):
        table.type("red" if (card.colour == "red") != (seat == wrong_seat) else "black")
    while table.ask.get("kind") == "fish":
        table.type("yes" if str(hand[table.ask["seat"] - 1]) in table.ask["yes_if"] else "no")
    return table.reveals == [list(map(str, hand))]


@pytest.mark.parametrize(("colours", "yes_if"), [("BRRRBR", "AS 2S 3S"), ("RBBBRR", "AC AD AH")])
def test_the_vectors(colours, yes_if):
    table = at_the_colours().type(*("red" if letter == "R" else "black" for letter in colours))
    assert (table.ask["seat"], table.ask["yes_if"][:3]) == (1, yes_if.split())


def test_every_cut_is_named():
    assert sorted(maths.STACK) == list(DECK)
    assert all(map(played, maths.HANDS))


@pytest.mark.slow
def test_so_it_is_with_any_one_colour_wrong():
    assert all(played(hand, seat) for hand in maths.HANDS for seat in maths.SEATS)


def test_seats_that_are_counted_backwards_are_mended():
    assert sum(played(hand[::-1]) for hand in maths.HANDS) >= 48


def test_a_shuffled_deck_is_seldom_guessed_at_and_is_then_stacked_afresh():
    tables = []
    for seed in range(30):
        row, table = Row(Random(seed)), Table("six-minds", deck="whole")
        row.deck = tuple(Random(seed).sample(DECK, 52))
        while not (table.reveals or table.is_over):
            table.type(row.reply(table.ask))
        tables.append(table)
    assert sum(bool(table.reveals) for table in tables) <= 3
    assert all("dictate it again" in table.text for table in tables if table.is_over)


def test_the_stack_is_dictated_in_private_as_its_ask_gives_it():
    table = Table("six-minds").go_to("cut")
    assert next(event["order"] for event in table.events if "order" in event) == list(map(str, maths.STACK))
    private = said(table.events, "performer").lower()
    places = [private.index(wording.name(card)) for card in maths.STACK]
    assert places == sorted(places)
    assert " of spades" not in said(table.events, "audience")


def test_it_is_dictated_once_and_kept():
    row, evenings = Row(Random(0)), []
    for _ in range(2):
        with Program("perform", "six-minds", "--input", "keys", "--voice", "none") as program:
            program.play(row.reply)
        evenings.append([action for event in program.events for action in event.get("actions", ())])
        assert [event["value"] for event in program.events if event["event"] == "reveal"] == [row.secret]
    assert evenings == [["arrange", "cut", "take-six", "return-six"], ["cut", "take-six", "return-six"]]


def test_starting_over_puts_the_six_back_first():
    assert at_the_colours().type("start over", "yes").ask["actions"] == ["return-six"]
