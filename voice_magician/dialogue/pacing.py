"""Deeds are ordered one at a time, or for a guest who knows the ropes, several in a breath."""

from dataclasses import replace
from typing import Any

from voice_magician.dialogue import guests
from voice_magician.dialogue.guests import STEP_BY_STEP
from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import also_taking
from voice_magician.dialogue.script import Question, Script


class Pace:
    """A script makes its own, so that every replay begins at the same one."""

    def __init__(self, is_brisk: bool) -> None:
        self.is_brisk = is_brisk

    def ask(self, question: Question) -> Script[Any]:
        """For a question that orders nothing."""
        if self.is_brisk:
            if (answer := (yield also_taking(question, STEP_BY_STEP))) != STEP_BY_STEP:
                return answer
            yield from self._slow_down()
        return (yield question)

    def order(self, *deeds: Question, key: str = "", **fields: Any) -> Script[Any]:
        """The line `key` orders them together. Gives True, or the option that was taken in place of one."""
        if self.is_brisk:
            together = replace(
                deeds[-1],
                prompt=line(key, **fields) if key else deeds[-1].prompt,
                reminder=line(f"{key}-reminder", **fields) if key else deeds[-1].reminder,
                actions=tuple(action for deed in deeds for action in deed.actions),
                seconds=sum(deed.seconds for deed in deeds),
            )
            others = {option: None for deed in deeds for option in deed.wanted.options}
            together = replace(together, wanted=replace(together.wanted, options=(*others, STEP_BY_STEP)))
            if (answer := (yield together)) != STEP_BY_STEP:
                return answer
            yield from self._slow_down()
            # They have been ordered, and some may be done already.
            deeds = tuple(replace(deed, prompt=deed.reminder, actions=()) for deed in deeds)
        for deed in deeds:
            if (answer := (yield deed)) is not True:
                return answer
        return True

    def _slow_down(self) -> Script[None]:
        self.is_brisk = False
        yield guests.note("pace", STEP_BY_STEP)
        yield line("show.step-by-step")
