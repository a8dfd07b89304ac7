"""Vosk, with the question's phrases and thousands of decoy words in one grammar."""

import json
import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from voice_magician import native
from voice_magician.errors import MagicianError
from voice_magician.hearing import vosk_folder
from voice_magician.hearing.cleaning import cleaned
from voice_magician.hearing.judging import Guesses, Lead, Thresholds, judge
from voice_magician.hearing.recognizer import Question, Utterance
from voice_magician.hearing.sound import RATE, Sound, as_pcm, silence, with_peak

THRESHOLDS = Thresholds(
    sure_at_first_hearing=Lead(3.5, 3.0, 3.0),
    sure_after_rehearing=Lead(3.0, -0.5, 2.5),
    worth_asking_about=Lead(-math.inf, -3.5, -2.0),
)
_ALTERNATIVES = 25
_UNKNOWN_WEIGHT = 40
_REHEARING_PEAK = 0.5
_UNDECODED_SECONDS = 0.4


def import_vosk() -> ModuleType:
    with native.loading("vosk"):
        import vosk
    vosk.SetLogLevel(-2)
    module: ModuleType = vosk
    return module


class VoskRecognizer:
    name = "Vosk"
    judges = True

    def __init__(self, folder: Path, cache_folder: Path) -> None:
        self._vosk = import_vosk()
        try:
            self._load(folder, cache_folder)
        except OSError:  # the cache is read-only or full
            try:
                with TemporaryDirectory() as elsewhere:
                    self._load(folder, Path(elsewhere))
            except OSError as error:
                raise MagicianError(
                    f"The speech model needs a little room on the disk: {error.strerror}."
                ) from error
        self._question: Question | None = None
        self._helper = ThreadPoolExecutor(1)

    def _load(self, folder: Path, cache_folder: Path) -> None:
        # By a relative path, because Vosk cannot open one with accents in it on Windows.
        with chdir(vosk_folder.prepared(folder, cache_folder)):
            self._model = self._vosk.Model(".")

    def lacks(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) < 0)

    def expect(self, question: Question) -> None:
        if question is self._question:
            return
        if unknown := sorted(filter(self.lacks, question.own_words)):
            raise MagicianError(f"The speech model does not know the word {unknown[0]!r}.")
        decoys = [word for word in question.decoys if word not in question.own_words and not self.lacks(word)]
        decoys *= question.decoy_weight
        # A new recognizer for each question: changing a grammar can abort the process.
        self._grammar = json.dumps(
            [*Counter(question.phrases).elements(), *decoys, *["[unk]"] * _UNKNOWN_WEIGHT]
        )
        self._question, self._decoder = question, self._new_decoder()

    def _new_decoder(self) -> Any:
        decoder = self._vosk.KaldiRecognizer(self._model, RATE, self._grammar)
        decoder.SetMaxAlternatives(_ALTERNATIVES)
        return decoder

    def feed(self, sound: Sound) -> None:
        # Vosk's own end-pointer is ignored: until a result is taken, the utterance goes on.
        self._decoder.AcceptWaveform(as_pcm(sound))

    def so_far(self) -> str:
        return str(json.loads(self._decoder.PartialResult())["partial"])

    def abandon(self) -> None:
        self._decoder.FinalResult()

    def finish(self) -> Utterance:
        assert self._question is not None
        self._first_hearing = _guesses(self._decoder)
        return judge([self._first_hearing], self._question.gist, THRESHOLDS)

    def reconsider(self, sound: Sound) -> Utterance:
        assert self._question is not None
        without_echo = self._helper.submit(lambda: _rehear(self._new_decoder(), cleaned(sound)))
        hearings = [self._first_hearing, _rehear(self._decoder, sound), without_echo.result()]
        return judge(hearings, self._question.gist, THRESHOLDS)


def _guesses(decoder: Any) -> Guesses:
    alternatives = json.loads(decoder.FinalResult()).get("alternatives")
    return [(guess["text"].strip(), guess["confidence"]) for guess in alternatives or ()] or [("", 0.0)]


def _rehear(decoder: Any, sound: Sound) -> Guesses:
    """Hears the sound twice over, and keeps the second: by then Vosk has adapted to the voice and room."""
    pcm = as_pcm(with_peak(sound, _REHEARING_PEAK))
    # Result leaves the last third of a second undecoded, and it would come out again with the second.
    decoder.AcceptWaveform(pcm + as_pcm(silence(_UNDECODED_SECONDS)))
    decoder.Result()
    decoder.AcceptWaveform(pcm)
    return _guesses(decoder)
