"""A lesson: the secret in small steps, and then rounds in which the learner is the magician."""

from collections.abc import Iterable

from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import choice, ready
from voice_magician.dialogue.script import Script
from voice_magician.dialogue.trick import Practice, Setup
from voice_magician.repertoire.registry import LESSON_LINES


def teach(keys: Iterable[str], practice: Practice | None, setup: Setup) -> Script[None]:
    for key in keys:
        if key.startswith(LESSON_LINES):
            yield ready("next", line(key))
    prompt, rng = line("learn.your-turn"), setup.rng()
    while practice and (yield choice("practice", prompt, ("done", "practise"))) == "practise":
        prompt = line("learn.well-done" if (yield from practice(rng)) else "learn.once-more")
