"""A sample of the human recordings. benchmarks/hearing.py measures all of them."""

from random import Random

import pytest

from benchmarks.babble import with_repair
from voice_magician.dialogue.events import plain
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.moonshine.recognizer import MoonshineRecognizer
from voice_magician.show.understanding import KINDS, understood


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


@pytest.fixture
def moonshine_ears(moonshine):
    return Ears(MoonshineRecognizer(moonshine))


@pytest.mark.parametrize("kind", KINDS)
def test_moonshine_hears_answers_and_is_mostly_sure_of_them(moonshine_ears, people, kind):
    sample = Random(0).sample(people.answers(kind), 25)
    heard = [
        (understood(moonshine_ears, people.heard_in("clean", clip), kind), value) for clip, value in sample
    ]
    right = [result for result, value in heard if result["value"] == plain(value)]
    assert len(right) >= 21
    assert sum(result["sure"] for result in right) == sum(result["sure"] for result, _ in heard) >= 17


@pytest.mark.parametrize("group", ["words", "talk", "noise"])
def test_moonshine_rejects_other_sounds(moonshine_ears, people, group):
    sample = Random(0).sample(people.strays(group), 25)
    heard = [understood(moonshine_ears, people.heard_in("clean", clip), "ranks") for clip in sample]
    assert not any(result["sure"] for result in heard)
    assert sum(result["value"] is not None for result in heard) <= 4


@pytest.mark.usefixtures("people")
@pytest.mark.parametrize("seed", [20, 63])
def test_babble_that_never_stops_does_not_hold_a_turn_open(ears, seed):
    outcome, turns = with_repair(ears, seed)
    assert outcome == "right"
    assert turns < 35
