"""Plays the acts of a programme one after another, and carries memory between them."""

from collections import deque
from dataclasses import replace
from typing import Any

from voice_magician.dialogue.events import ActBegan, Cue, Remember, Revealed, SaveSquare, Scene
from voice_magician.dialogue.narrator import Narrator
from voice_magician.dialogue.patter import Line
from voice_magician.dialogue.performance import Answered, Finished, Performance
from voice_magician.dialogue.script import Act, Ask, Memory, Programme, Reveal, Secret, Step


class RunningOrder:
    def __init__(
        self, programme: Programme, memory: Memory, narrator: Narrator, holds_for_applause: bool
    ) -> None:
        self.memory = memory
        self.secret: tuple[Line, ...] = ()
        self.holding = False
        self.is_over = False
        self.now = 0.0
        self.performance: Performance
        self._programme = programme
        self._narrator = narrator
        self._holds_for_applause = holds_for_applause
        self._steps: deque[Step | Finished] = deque()
        self._actions: tuple[str, ...] = ()

    def next_act(self, result: Any = None) -> None:
        try:
            self._begin(self._programme.send(result))
        except StopIteration:
            self.is_over = True

    def restart(self) -> None:
        self._begin(self.performance.act, afresh=self.performance.has_ordered_deeds)

    def _begin(self, act: Act, afresh: bool = False) -> None:
        self._narrator.act = act
        self._narrator.emit(ActBegan(act.name, act.number))
        self.performance = Performance(act, self.memory, self.now, afresh)
        self.play_passage()

    def play_passage(self) -> None:
        self._steps = deque(self.performance.passage)
        self.play_on()

    def play_on(self) -> None:
        self.holding = False
        while self._steps and not self.holding:
            self._play(self._steps.popleft())

    def rewind(self, answers: list[Answered]) -> None:
        """Replays in silence. What the script had remembered by then is true again."""
        self.performance.replay(answers)
        self._steps.clear()
        self.holding = False
        for change in self.performance.remembered.values():
            self.remember(change)

    def remember(self, change: Remember) -> None:
        self.memory = replace(self.memory, **{change.name: change.value})
        self._narrator.emit(change)

    def take_actions(self) -> tuple[str, ...]:
        actions, self._actions = self._actions, ()
        return actions

    def _play(self, step: Step | Finished) -> None:
        narrator = self._narrator
        match step:
            case Line():
                narrator.say(step)
            case Ask():
                narrator.say(step.prompt)
                self._actions = step.actions
            case Reveal(trick, value, lines):
                narrator.emit(Cue.BEAT)
                narrator.emit(Revealed(trick, value, narrator.to))
                for said in lines:
                    narrator.say(said)
                self.holding = self._holds_for_applause and not narrator.act.private
            case Secret(lines):
                self.secret = lines
            case Scene():
                narrator.emit(replace(step, to=narrator.to))
            case Remember():
                self.remember(step)
            case Cue() | SaveSquare():
                narrator.emit(step)
            case Finished(result):
                self.next_act(result)
