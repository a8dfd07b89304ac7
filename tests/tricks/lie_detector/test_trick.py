import pytest

from tests.support.table import Table
from voice_magician.cards import DECK
from voice_magician.tricks.lie_detector import maths


def questioned(card, lies=(), admits="yes"):
    table, count = Table("lie-detector").type("ready"), 0
    while table.ask["kind"] == "fish":
        count += 1
        is_a_lie = count in lies and not table.ask.get("oath")
        table.type("yes" if (card in table.ask["yes_if"]) != is_a_lie else "no")
    while table.ask["name"] == "testimony":
        table.type(admits)
    return table


def reveal_of(table):
    return next((event["value"], event["lie"]) for event in table.turn if event["event"] == "reveal")


@pytest.mark.parametrize(
    ("answers", "names", "oath", "card"),
    [
        (
            "yyynnnyny",
            ["red", "heart-or-spade", (1, 6), (4, 9), "letter-t", (1, 3), "letter-e", "letter-i", "letter-n"],
            "picture",
            "QH",
        ),
        (
            "nnnyynny",
            ["red", "heart-or-spade", (1, 6), (1, 9), (5, 8), "even", "letter-i", "heart-or-club"],
            (6, 7),
            "7C",
        ),
    ],
)
def test_the_vectors(answers, names, oath, card):
    testimony = ()
    for answer in answers:
        testimony += ((maths.next_question(testimony), answer == "y"),)
    chance = maths.chances(testimony, ())
    sworn = maths.oath(chance, testimony)
    assert [query.span or query.name for query, _ in testimony] == names
    assert (maths.next_question(testimony), sworn.span or sworn.name, str(next(iter(chance)))) == (
        None,
        oath,
        card,
    )


@pytest.mark.parametrize(
    "card", [pytest.param(str(card), marks=[pytest.mark.slow] * (card.suit != "H")) for card in DECK]
)
def test_every_card_is_named_with_the_lie_in_every_place(card):
    for lie in (None, *range(1, 9)):
        assert reveal_of(questioned(card, [lie])) == (card, lie)


def test_the_question_that_was_lied_at_is_not_put_again_under_oath():
    asked = [str(event["yes_if"]) for event in questioned("6H", [1]).events if "yes_if" in event]
    assert asked.count(asked[0]) == 1


def test_a_misheard_answer_is_not_called_a_lie():
    table = questioned("7C", [3], admits="no")
    assert reveal_of(table) == ("7C", None)
    assert "took it down wrongly" in table.text


def test_two_lies_are_both_found():
    table = questioned("7C", [2, 4])
    assert reveal_of(table) == ("7C", 2)
    assert "Another lie" in table.text
