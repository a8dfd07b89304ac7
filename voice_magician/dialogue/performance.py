"""One run of a script. A script is a pure function of its answers, so going back is a silent replay."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from voice_magician.dialogue.events import Remember
from voice_magician.dialogue.script import Act, Ask, Clock, Memory, Step


class Answered(NamedTuple):
    question: Ask
    value: Any
    time: float


@dataclass(frozen=True)
class Finished:
    result: Any


Passage = list[Step | Finished]


class Performance:
    """`passage` holds the steps since the last answer. It ends with the open question, or with Finished."""

    def __init__(self, act: Act, memory: Memory, now: float, afresh: bool = False) -> None:
        self.act = act
        self._memory, self._began, self._afresh = memory, now, afresh
        self.replay([])

    def replay(self, answers: list[Answered]) -> None:
        self._script = self.act.script(self._memory, self._afresh)
        self.answers: list[Answered] = []
        self.remembered: dict[str, Remember] = {}
        self._run_on(None, self._began)
        for answered in answers:
            self.answer(answered.value, answered.time)

    def answer(self, value: Any, now: float) -> None:
        assert self.question is not None
        self.answers.append(Answered(self.question, value, now))
        self._run_on(value, now)

    @property
    def question(self) -> Ask | None:
        last = self.passage[-1]
        return last if isinstance(last, Ask) else None

    def question_after_ready(self) -> Ask | None:
        rehearsal = Performance(self.act, self._memory, self._began, self._afresh)
        rehearsal.replay(self.answers)
        rehearsal.answer(True, self._began)
        return rehearsal.question

    @property
    def has_ordered_deeds(self) -> bool:
        return self._afresh or not self.can_return_to(0)

    def can_return_to(self, index: int) -> bool:
        """Whether that answer can be dropped, with all after it, and no deed be ordered again."""
        questions = [answered.question for answered in self.answers[index:]]
        return not any(question and question.actions for question in (*questions, self.question))

    def _run_on(self, value: Any, now: float) -> None:
        self.passage: Passage = []
        while not self.passage or not isinstance(self.passage[-1], Ask | Finished):
            try:
                step = self._script.send(value)
            except StopIteration as end:
                self.passage.append(Finished(end.value))
                return
            value = now if step is Clock.NOW else None
            if isinstance(step, Remember):
                self.remembered[step.name] = step
            if step is not Clock.NOW:
                self.passage.append(step)
