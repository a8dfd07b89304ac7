"""The speech that both stand-ins write, and its faults.

FAKE_ENGINE may be hang, die, empty, header-only or refuse. With "-once" that happens only the first time.
FAKE_LOG is where each text is noted, with its voice.
"""

import ctypes
import os
import time
from functools import cache
from pathlib import Path

import espeakng_loader
import numpy as np
import soundfile

_SYNCHRONOUS, _RATE, _UTF8 = 2, 1, 1
_samples = bytearray()


class Refused(Exception):
    pass


@ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)
def _collect(samples, count, _):
    _samples.extend(ctypes.string_at(samples, 2 * count) if count else b"")
    return 0


@cache
def _espeak():
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    os.chdir(Path(espeakng_loader.get_data_path()).parent)  # it cannot open a path with accents on Windows
    library.espeak_Initialize(_SYNCHRONOUS, 0, b".", 0)
    library.espeak_SetSynthCallback(_collect)
    library.espeak_SetVoiceByName(b"en-us")
    return library


def write(text, voice, rate, path, file_format):
    log = Path(os.environ.get("FAKE_LOG", os.devnull))
    fault = os.environ.get("FAKE_ENGINE", "").removesuffix("" if log.is_file() else "-once")
    with log.open("a", encoding="utf-8") as file:
        print(f"{voice}: {text}", file=file)
    print("Engines print to standard output.")
    if fault == "hang":
        time.sleep(600)
    if fault == "die":
        os.abort()
    if fault == "refuse":
        raise Refused
    _samples.clear()
    _espeak().espeak_SetParameter(_RATE, round(rate), 0)
    _espeak().espeak_Synth(text.encode(), ctypes.c_size_t(len(text.encode()) + 1), 0, 1, 0, _UTF8, None, None)
    with Path(path).open("wb") as file:
        if fault != "empty":
            samples = np.frombuffer(b"" if fault == "header-only" else bytes(_samples), np.int16)
            soundfile.write(file, samples, 22050, format=file_format)
