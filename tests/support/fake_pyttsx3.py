"""Stands in for pyttsx3. FAKE_ENGINE says how it behaves, and FAKE_LOG is where it notes each text.

It may hang, die, write an empty or header-only file, or write AIFF. With "-once" it does so the first time.
"""

import os
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import soundfile


class Engine:
    def connect(self, _, callback):
        self._finished = callback

    def getProperty(self, name):
        return [SimpleNamespace(id="fake", name="English", languages=[])] if name == "voices" else "fake"

    def setProperty(self, *_):
        pass

    def save_to_file(self, text, path):
        self._text, self._path = text, path

    def startLoop(self):
        log = Path(os.environ["FAKE_LOG"])
        fault = os.environ["FAKE_ENGINE"].removesuffix("" if log.exists() else "-once")
        with log.open("a") as file:
            print(self._text, file=file)
        print("Audio saved")
        if fault == "hang":
            time.sleep(600)
        if fault == "die":
            os.abort()
        samples = np.sin(np.arange(0 if fault == "header-only" else 400 * len(self._text)) / 9) / 2
        soundfile.write(self._path, samples, 22050, format="AIFF" if fault == "aiff" else "WAV")
        if fault == "empty":
            Path(self._path).write_bytes(b"")
        self._finished(completed=True)

    def endLoop(self):
        pass


init = Engine
