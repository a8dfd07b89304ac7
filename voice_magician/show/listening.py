"""When the microphone is listened to, and what comes of it."""

import math
import time
from enum import StrEnum
from pathlib import Path

from voice_magician.dialogue.events import Certainty, Input, Spoken, Trouble
from voice_magician.errors import MagicianError
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.microphone import Captured, Microphone, SignalWatch
from voice_magician.hearing.recordings import read_recording
from voice_magician.hearing.sound import SILENCE, Sound, decibels
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.language.tokens import quoted
from voice_magician.show.questions import as_spoken, hear_recording, question_for
from voice_magician.storage.home import as_typed

_KEY_OPENS_FOR_SECONDS = 15


class Gate(StrEnum):
    OPEN = "open"
    KEY = "key"
    NAME = "name"


class Listener:
    """Without a microphone, it hears recordings."""

    def __init__(
        self, ears: Ears, microphone: Microphone | None, gate: Gate = Gate.OPEN, name: str = ""
    ) -> None:
        self.microphone = microphone
        self.gate = gate
        self.level = SILENCE
        self._ears = ears
        self._name = name if gate is Gate.NAME else ""
        self._watch = SignalWatch()
        self._wanted = Wanted(Kind.READY)
        self._deaf_until = math.inf
        self._key_until = 0.0

    @property
    def is_open(self) -> bool:
        held_open = self.gate is not Gate.KEY or time.monotonic() < self._key_until or self._ears.is_in_a_turn
        return held_open and self._deaf_until < math.inf

    @property
    def seconds_of_speech(self) -> float:
        return self._ears.seconds_of_speech

    def expect(self, wanted: Wanted, afresh: bool) -> None:
        """Between the cards of a reading nothing changes, so no sound is lost."""
        if afresh:
            self._key_until = 0
        if afresh or wanted != self._wanted or self._deaf_until == math.inf:
            self._wanted = wanted
            self._ears.listen(question_for(wanted, self._name))

    def stop(self) -> None:
        self._deaf_until = math.inf

    def start(self) -> None:
        """Sound that was captured before now is never heard."""
        if self._deaf_until == math.inf:
            self._deaf_until = time.monotonic()

    def open_by_key(self) -> None:
        if not self.is_open:
            self.expect(self._wanted, afresh=True)
        self._key_until = time.monotonic() + _KEY_OPENS_FOR_SECONDS

    def hear(self, captured: Captured) -> list[Spoken]:
        if self.microphone is None:
            return []
        blocks = self.microphone.blocks(captured)
        self.level = decibels(blocks[-1]) if blocks else self.level
        if captured.time < self._deaf_until or not self.is_open:
            return []
        if captured.overflowed:
            self._watch.overflows += 1
            self._ears.note_lost_sound()
        heard = []
        for block in blocks:
            self._watch.see(block)
            if (utterance := self._ears.hear(block)) and (
                spoken := as_spoken(utterance, self._ears, self._name)
            ):
                heard.append(spoken)
                if self._key_until:
                    self._key_until = time.monotonic() + _KEY_OPENS_FOR_SECONDS
        return heard

    def new_fault(self) -> str | None:
        """Ask only when nobody is in the middle of an answer."""
        return None if self._ears.is_in_a_turn else self._watch.new_fault()

    def has_lost_its_microphone(self) -> bool:
        """True once."""
        if self.microphone is None or not self.microphone.has_vanished():
            return False
        self.microphone = None
        return True

    def hear_sound(self, sound: Sound) -> Spoken:
        if not self.is_open:
            return Spoken(("",), Certainty.UNSURE)
        return hear_recording(self._ears, sound, self._wanted, self._name)

    def hear_file(self, name: str) -> Input:
        try:
            return self.hear_sound(read_recording(as_typed(name.strip().strip("\"'"))))
        except MagicianError as error:
            return Trouble(f"I cannot use {quoted(Path(name).name)}: {error}.", was_an_answer=True)
