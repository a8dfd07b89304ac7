"""Tricks, lessons and settings as acts."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random

from voice_magician.dialogue.events import Cue
from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import choice, ready
from voice_magician.dialogue.script import Act, Script
from voice_magician.dialogue.trick import Part, Setup, Trick
from voice_magician.language import wording
from voice_magician.repertoire.registry import LESSON_LINES, Repertoire
from voice_magician.repertoire.scoping import Scope


def act(name: str, part: Part, rng: Random, classic: bool = False, owner: str = "") -> Act:
    setup = Setup({}, rng.getrandbits(32), classic)
    return Act(name, lambda afresh: part(replace(setup, afresh=afresh)), owner)


def performance(repertoire: Repertoire, trick: Trick, rng: Random, classic: bool) -> Act:
    return act(trick.name, partial(Scope(repertoire, trick).run, trick.script), rng, classic, trick.name)


def _step_by_step(keys: Iterable[str], _: Setup) -> Script[None]:
    for key in keys:
        if key.startswith(LESSON_LINES):
            yield ready("next", line(key))


def lesson(repertoire: Repertoire, trick: Trick, rng: Random) -> Act:
    scope = Scope(repertoire, trick)

    def teach(setup: Setup) -> Script[None]:
        yield line("learn.opening", title=scope.title())
        yield from scope.run(trick.lesson or partial(_step_by_step, repertoire.books[trick.name]), setup)
        yield line("learn.closing")

    return act("learn", teach, rng, owner=trick.name)


def settings(repertoire: Repertoire, rng: Random) -> Act:
    # Where two tricks have one name for a setting, it reaches each in turn.
    names = ("next voice", *dict.fromkeys(name for trick in repertoire for name in trick.settings))
    offer = line("settings.offer", settings=wording.alternatives([*names, "done"]))

    def adjust(setup: Setup) -> Script[None]:
        while (picked := (yield choice("setting", offer, ("done", *names)))) != "done":
            if picked == "next voice":
                yield Cue.NEXT_VOICE
            for trick in repertoire:
                if picked in trick.settings:
                    yield from Scope(repertoire, trick).run(trick.settings[picked], setup)

    return act("settings", adjust, rng)
