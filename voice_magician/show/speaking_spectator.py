"""The simulated spectator, given a voice: a reader of events that answers each question with a recording."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import soxr

from voice_magician.dialogue.events import Asked, Output, Revealed, To, published
from voice_magician.errors import MagicianError
from voice_magician.hearing.recordings import as_from_a_microphone
from voice_magician.hearing.sound import as_pcm
from voice_magician.language.meaning import LISTS
from voice_magician.show.inbox import Recording
from voice_magician.show.loop import Show
from voice_magician.speaking.synthesiser import Synthesiser
from voice_magician.tricks.spectator import Spectator

# Like a person, the spectator says it differently when it has to say it again.
# PocketSphinx follows only espeak's Klatt voices, and the others prefer these.
_MANNERS = (("en-us+f3", 140), ("en-us+m3", 130), ("en-us", 125))
_MANNERS_FOR_SPHINX = (("en-us+klatt", 150), ("en-us+klatt4", 140), ("en-us+klatt2", 130))
_MOST_TRIES = 12
_PAUSE_SECONDS = 0.4


class SpeakingSpectator:
    """`own_up` is given the trick and the true secret, at each reveal."""

    def __init__(
        self, show: Show, spectator: Spectator, own_up: Callable[[str, Any], None], for_sphinx: bool = False
    ) -> None:
        self._show, self._spectator, self._own_up = show, spectator, own_up
        self._manners = _MANNERS_FOR_SPHINX if for_sphinx else _MANNERS
        self._voices: dict[str, Synthesiser] = {}
        self._tries: Counter[tuple[object, ...]] = Counter()

    def __call__(self, event: Output) -> None:
        if isinstance(event, Revealed):
            self._tries.clear()
            self._own_up(event.trick, self._spectator.secret)
        elif isinstance(event, Asked):
            if event.actions:
                self._tries.clear()
            self._show.inbox.put(self._answer(event))

    def _answer(self, asked: Asked) -> Recording:
        words = self._spectator.reply(published(asked) or {})
        place = asked.name, asked.details.get("position"), words
        tries = self._tries[place]
        self._tries[place] += 1
        if tries >= _MOST_TRIES:
            raise MagicianError(f"The recognizer could not make out the simulated spectator's {words!r}.")
        # It also says less: one card in place of five, and a plain "no" in place of a correction.
        if tries >= (2 if asked.wanted.kind in LISTS else 1):
            words = words.partition(",")[0]
        return self._spoken(words, tries)

    def _spoken(self, words: str, tries: int) -> Recording:
        voice, rate = self._manners[tries % len(self._manners)]
        if voice not in self._voices:
            self._voices[voice] = Synthesiser(None if sys.platform in ("win32", "darwin") else voice)
        samples, sample_rate = self._voices[voice].render(words, rate - 10 * (tries // len(self._manners)))
        samples = np.pad(samples * 0.7, round(_PAUSE_SECONDS * sample_rate))
        if outlet := self._show.speech.outlets.get(To.AUDIENCE):
            outlet.play(as_pcm(soxr.resample(samples, sample_rate, outlet.rate)))
            time.sleep(max(0, outlet.silent_from - time.monotonic()))
        return Recording(as_from_a_microphone(samples, sample_rate))

    def close(self) -> None:
        for voice in self._voices.values():
            voice.close()
