"""The magician's turn: each event goes to the voice, and to the readers as it is heard."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from voice_magician.dialogue.events import Asked, Cue, Output, Revealed, Say, Scene, To, Tone
from voice_magician.show.cutting_in import CuttingIn
from voice_magician.show.floor import Floor
from voice_magician.show.speech import Speech
from voice_magician.speaking.voice import sentences

BEAT_SECONDS = 0.8
QUEUE_AHEAD_SECONDS = 0.08

Reader = Callable[[Output], None]


class _Voiced(NamedTuple):
    to: To
    sound: bytes
    asks: bool


def _asking_sentence(say: Say, asked: Asked) -> int:
    """The last with a question mark, since "say yes or no" may follow it. An order counts only when whole."""
    every = sentences(say.text)
    questions = (index for index, text in enumerate(every) if text.endswith("?") and not asked.actions)
    return max(questions, default=len(every) - 1)


class Presenter:
    """`attend` waits for at most so many seconds, and takes whatever arrives."""

    def __init__(
        self,
        speech: Speech,
        floor: Floor,
        cutting_in: CuttingIn,
        readers: Sequence[Reader],
        attend: Callable[[float], None],
    ) -> None:
        self.has_spoken = False  # in this turn
        self._speech, self._floor, self._cutting_in = speech, floor, cutting_in
        self._readers, self._attend = readers, attend
        self._after_first_sound: Callable[[], None] | None = None
        self._reveal_is_due = False
        self._in_hand: _Voiced | None = None

    def publish(self, event: Output) -> None:
        for reader in self._readers:
            reader(event)

    def present(
        self, events: Sequence[Output], asked: Asked | None, aloud: bool, chores: Callable[[], None]
    ) -> None:
        """The chores wait until the reply has begun, so that they never delay it."""
        self._after_first_sound = chores
        prompt = next((event for event in reversed(events) if isinstance(event, Say)), None)
        for event in events:
            if isinstance(event, Say):
                self.say(event, asked if event is prompt else None)
                self._finish_revealing()
            else:
                self._present(event, aloud)
        self._do_chores()
        self._finish_revealing()

    def _present(self, event: Output, aloud: bool) -> None:
        match event:
            case Tone(name, to) if not aloud and not self._floor.muted:
                self._speech.tone(to, name)
            case Cue.BEAT if self.has_spoken and not self._floor.hushed:
                self._speech.pause(To.AUDIENCE, BEAT_SECONDS)
            case Scene() | Revealed():
                self.wait_for_speech(-QUEUE_AHEAD_SECONDS)
                self._reveal_is_due |= isinstance(event, Revealed)
        self.publish(event)

    def _finish_revealing(self) -> None:
        """A reveal has been made once the first line after it has been heard."""
        if self._reveal_is_due:
            self._reveal_is_due = False
            self.wait_for_speech(0)
            self._floor.has_revealed()

    def say(self, say: Say, asked: Asked | None = None) -> None:
        """It returns as the last sentence begins. `asked` is the question that this line puts."""
        floor, shown = self._floor, False
        if asked and asked.actions:
            self._begin_an_order()
        asking = _asking_sentence(say, asked) if asked else None
        for index, sound in enumerate(() if floor.hushed or floor.muted else self._speech.sounds(say)):
            if self.has_spoken:
                self.wait_for_speech(-QUEUE_AHEAD_SECONDS)
                if floor.hushed:
                    break
                self._speech.pause(say.to)
            self._play(_Voiced(say.to, sound, index == asking))
            if not shown:
                shown = True
                self.publish(say)
            self._do_chores()
        if not shown:
            self.publish(say)

    def _begin_an_order(self) -> None:
        self.wait_for_speech(-2 * QUEUE_AHEAD_SECONDS)
        self._floor.begin_an_order()
        self._cutting_in.order_begins(time.monotonic())

    def _play(self, sentence: _Voiced) -> None:
        start = max(time.monotonic(), self._speech.silent_from)
        self._speech.speak(sentence.to, sentence.sound)
        self.has_spoken, self._in_hand = True, sentence
        if sentence.asks:
            self._cutting_in.question_is_put(start, self._speech.silent_from)

    def break_off(self) -> None:
        self._floor.held = True
        self._speech.stop()

    def go_on(self) -> None:
        """From the start of the sentence that was broken off."""
        self._floor.held = False
        if self._in_hand:
            self._play(self._in_hand)

    def wait_for_speech(self, beyond: float) -> None:
        floor = self._floor
        while self.has_spoken and (
            left := floor.held or floor.speech_left(self._speech.silent_from + beyond, time.monotonic())
        ):
            self._attend(left)

    def _do_chores(self) -> None:
        chores, self._after_first_sound = self._after_first_sound, None
        if chores:
            chores()
