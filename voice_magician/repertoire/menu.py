"""Which acts are played: the menu, a list of tricks, or a lesson."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import choice
from voice_magician.dialogue.script import Act, Programme, Script
from voice_magician.dialogue.trick import ANOTHER_TRICK, Setup
from voice_magician.language import wording
from voice_magician.repertoire import acts
from voice_magician.repertoire.registry import Repertoire


def _pick(repertoire: Repertoire, key: str, rng: Random, *others: str, but: str = "") -> Act:
    """Offers the tricks. `but` is not read out, though it is taken if it is asked for."""
    names = [name for name in repertoire.tricks if name not in repertoire.failed]
    offered = wording.alternatives(name.replace("-", " ") for name in names if name != but)
    prompt = line(
        key, count=wording.counted(len(names), "trick"), tricks=offered, Tricks=offered.capitalize()
    )
    question = choice("trick", prompt, (*names, *others))

    def ask(_: Setup) -> Script[str]:
        picked: str = yield replace(question, wanted=replace(question.wanted, ways=repertoire.ways_to_name()))
        return picked

    return acts.act("menu", ask, rng)


def tricks(repertoire: Repertoire, names: Iterable[str], rng: Random, classic: bool) -> Programme:
    for name in names:
        while (yield acts.performance(repertoire, repertoire.named(name), rng, classic)) == ANOTHER_TRICK:
            if name in repertoire.failed:
                break
            name = yield _pick(repertoire, "menu.other", rng, but=name)


def lesson(repertoire: Repertoire, name: str, rng: Random) -> Programme:
    yield acts.lesson(repertoire, repertoire.named(name), rng)


def menu(repertoire: Repertoire, rng: Random, classic: bool) -> Programme:
    key = "menu.first"
    while True:
        picked = yield _pick(repertoire, key, rng, "learn", "settings")
        key = "menu.next"
        if picked == "learn":
            yield from lesson(repertoire, (yield _pick(repertoire, "menu.lesson", rng)), rng)
        elif picked == "settings":
            yield acts.settings(repertoire, rng)
            key = "menu.first"
        else:
            yield acts.performance(repertoire, repertoire.named(picked), rng, classic)
