"""A whole riffle, spoken into the sound server's microphone: by people where they were recorded."""

from random import Random

from tests.support.program import reveals
from tests.support.recordings import ONE_BREATH, by_a_person, spoken
from tests.support.table import READING
from tests.support.transcribing import phrases_in

ORDER = list(map(int, READING.split()))


def _words_for(ask, ready):
    if ask["kind"] == "ranks":
        return ONE_BREATH.split()[ask["position"] - 1]
    if "position" in ask:
        return "yes" if ORDER[ask["position"] - 1 :][: len(ask["value"])] == ask["value"] else "no"
    if ask["name"] in ("quit", "restart"):
        return "no"
    return {"choice": "sorted", "ready": ready, "paused": "ready"}.get(ask["kind"], "yes")


def speak_until_the_verdict(program, server, people, ready="ready"):
    rng = Random(0)
    while (ask := program.next("ask"))["name"] != "verdict":
        assert len(program.events) < 1000
        if ask["name"] == "trick":
            server.speak(spoken("riffle", 0.2))
            continue
        clip = by_a_person(people, _words_for(ask, ready), rng)
        server.speak(people.heard_in("clean", clip) if clip else spoken(_words_for(ask, ready), 0.2))


def assert_that_the_ace_was_revealed_aloud(program, loudspeaker, model):
    assert reveals(program.events) == [1]
    revealed_at = next(event["at"] for event in program.events if event["event"] == "reveal")
    cards = [f"you picked the {rank}" for rank in ONE_BREATH.split()]
    assert "you picked the ace" in phrases_in(loudspeaker.sound(revealed_at)[: 3 * 16000], cards, model)
