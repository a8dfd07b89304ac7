"""The magician's turn: each event goes to the voice, and to the readers as it is heard."""

import time
from collections.abc import Callable, Sequence

from voice_magician.dialogue.events import Cue, Output, Revealed, Say, Scene, To, Tone
from voice_magician.show.floor import Floor
from voice_magician.show.speech import Speech

BEAT_SECONDS = 0.8
QUEUE_AHEAD_SECONDS = 0.08

Reader = Callable[[Output], None]


class Presenter:
    """`attend` waits for at most so many seconds, and takes whatever arrives."""

    def __init__(
        self, speech: Speech, floor: Floor, readers: Sequence[Reader], attend: Callable[[float], None]
    ) -> None:
        self.has_spoken = False  # in this turn
        self._speech, self._floor, self._readers, self._attend = speech, floor, readers, attend
        self._after_first_sound: Callable[[], None] | None = None
        self._reveal_is_due = False

    def publish(self, event: Output) -> None:
        for reader in self._readers:
            reader(event)

    def present(self, events: Sequence[Output], aloud: bool, chores: Callable[[], None]) -> None:
        """The chores wait until the reply has begun, so that they never delay it."""
        self._after_first_sound = chores
        for event in events:
            self._present(event, aloud)
        self._do_chores()
        self._finish_revealing()

    def _present(self, event: Output, aloud: bool) -> None:
        match event:
            case Say():
                self.say(event)
                self._finish_revealing()
                return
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

    def say(self, say: Say) -> None:
        """It returns as the last sentence begins."""
        floor, shown = self._floor, False
        for sound in () if floor.hushed or floor.muted else self._speech.sounds(say):
            if self.has_spoken:
                self.wait_for_speech(-QUEUE_AHEAD_SECONDS)
                if floor.hushed:
                    break
                self._speech.pause(say.to)
            self._speech.play(say.to, sound)
            self.has_spoken = True
            if not shown:
                shown = True
                self.publish(say)
            self._do_chores()
        if not shown:
            self.publish(say)

    def wait_for_speech(self, beyond: float) -> None:
        while self.has_spoken and (
            left := self._floor.speech_left(self._speech.silent_from + beyond, time.monotonic())
        ):
            self._attend(left)

    def _do_chores(self) -> None:
        chores, self._after_first_sound = self._after_first_sound, None
        if chores:
            chores()
