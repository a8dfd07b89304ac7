"""The two speech engines. Each lives on the main thread of the worker process, for all its life."""

import ctypes
import os
import sys
import threading
import wave
from pathlib import Path
from typing import Any

_PIPER_RATE = 175  # words a minute at a length scale of 1, near enough
_ESPEAK_DEFAULT = "gmw/en-us"
_LONGEST_ESPEAK_PATH = 159  # a longer one makes espeak exit the process


class UnknownVoice(Exception):
    """Its one argument lists the voices that there are."""


def _provide_espeak() -> None:
    """The system's espeak is preferred. Without it, the copy in a wheel is loaded for pyttsx3 to find."""
    try:
        ctypes.CDLL("libespeak-ng.so.1")
    except OSError:
        import espeakng_loader

        data = espeakng_loader.get_data_path()
        if len(data) > _LONGEST_ESPEAK_PATH:
            raise RuntimeError("espeak-ng is not installed") from None
        os.environ["ESPEAK_DATA_PATH"] = data
        ctypes.CDLL(espeakng_loader.get_library_path())


def _is_english(voice: Any) -> bool:
    languages = [str(language).lower() for language in voice.languages or ()]
    english = (
        any(language.startswith("en") for language in languages) if languages else "English" in voice.name
    )
    # espeak lists MBROLA voices whether or not MBROLA is installed.
    return english and not voice.id.startswith("mb/")


class SystemEngine:
    def __init__(self, wanted: str | None) -> None:
        if sys.platform == "linux":
            _provide_espeak()
        import pyttsx3

        self._engine = pyttsx3.init()
        self._finished = threading.Event()
        self._looping = False
        self._engine.connect("finished-utterance", self._on_finished)
        installed = self._engine.getProperty("voices")
        self.voices: list[str] = [voice.id for voice in installed if _is_english(voice)]
        self.voice = self._named(wanted, installed) if wanted else self._default()

    def _default(self) -> str:
        preferred = (_ESPEAK_DEFAULT, self._engine.getProperty("voice"))
        return str(
            next((voice for voice in (*preferred, *self.voices) if voice in self.voices), preferred[1])
        )

    def _named(self, wanted: str, installed: list[Any]) -> str:
        name, plus, variant = wanted.partition("+")  # espeak's variants, as in "en-us+f3"
        name = name.casefold()
        installed = sorted(installed, key=lambda voice: not _is_english(voice))
        exact = [
            voice for voice in installed if name in (voice.id.casefold(), voice.id.casefold().split("/")[-1])
        ]
        partly = [voice for voice in installed if name in f"{voice.name} {voice.id}".casefold()]
        if not exact + partly:
            raise UnknownVoice(self.voices)
        return f"{(exact + partly)[0].id}{plus}{variant}"

    def _on_finished(self, **_: object) -> None:
        # espeak calls from a thread of its own and leaves its loop by itself. Ending the loop from that
        # thread cancels the next line and resets the rate.
        if threading.current_thread() is threading.main_thread():
            self._end_loop()
        self._finished.set()

    def _end_loop(self) -> None:
        if self._looping:
            self._looping = False
            self._engine.endLoop()

    def render(self, text: str, rate: int, path: Path) -> None:
        # runAndWait loses lines on Linux and on Windows, so the loop is started and ended by hand.
        self._end_loop()
        self._finished.clear()
        self._engine.setProperty("voice", self.voice)
        self._engine.setProperty("rate", rate)
        self._engine.save_to_file(text, str(path))
        self._looping = True
        self._engine.startLoop()
        self._finished.wait()


class PiperEngine:
    def __init__(self, model: str) -> None:
        import piper

        self._piper = piper
        self._voice = piper.PiperVoice.load(model)
        self.voice, self.voices = model, [model]

    def render(self, text: str, rate: int, path: Path) -> None:
        with wave.open(str(path), "wb") as file:
            self._voice.synthesize_wav(
                text, file, self._piper.SynthesisConfig(length_scale=_PIPER_RATE / rate)
            )
