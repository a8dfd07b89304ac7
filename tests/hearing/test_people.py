"""A sample of the human recordings. benchmarks/hearing.py measures all of them."""

from random import Random

import pytest

from benchmarks.babble import with_repair
from voice_magician.cli.hear import KINDS, understood
from voice_magician.dialogue.events import plain


@pytest.mark.parametrize(("condition", "least"), [("clean", 23), ("babble", 21), ("room", 19)])
@pytest.mark.parametrize("kind", KINDS)
def test_answers_are_heard(ears, people, kind, condition, least):
    sample = Random(0).sample(people.answers(kind), 25)
    assert (
        sum(
            understood(ears, people.heard_in(condition, clip), kind)["value"] == plain(value)
            for clip, value in sample
        )
        >= least
    )


@pytest.mark.parametrize(("group", "most_sure"), [("words", 1), ("talk", 0), ("noise", 0)])
def test_strays_are_ignored(ears, people, group, most_sure):
    sample = Random(0).sample(people.strays(group), 25)
    heard = [understood(ears, people.heard_in("clean", clip), "ranks") for clip in sample]
    assert sum(result["sure"] for result in heard) <= most_sure
    assert sum(result["value"] is not None for result in heard) <= 3


@pytest.mark.usefixtures("people")
@pytest.mark.parametrize("seed", [20, 63])
def test_babble_that_never_stops_does_not_hold_a_turn_open(ears, seed):
    outcome, turns = with_repair(ears, seed)
    assert outcome == "right"
    assert turns < 35
