"""Recordings as people save them."""

import stat
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_magician.errors import BadInput
from voice_magician.hearing.sound import RATE, Sound, loudest_channel, with_peak

LONGEST_SECONDS = 120
LARGEST_BYTES = 100_000_000
_RATES = range(4000, 192_001)
_MOST_CHANNELS = 8
_QUIET_PEAK = 0.1


def read_recording(path: Path) -> Sound:
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise BadInput("it is not a file")
        if facts.st_size > LARGEST_BYTES:
            raise BadInput(f"it is larger than the limit of {LARGEST_BYTES // 10**6} MB")
        with path.open("rb") as file, soundfile.SoundFile(file) as recording:
            rate = recording.samplerate
            if rate not in _RATES or recording.channels > _MOST_CHANNELS:
                raise BadInput(
                    f"{recording.channels} channels at {rate} Hz is past the limit of 8, at 4 to 192 kHz"
                )
            if recording.frames > LONGEST_SECONDS * rate:
                raise BadInput(f"it is longer than the limit of {LONGEST_SECONDS} seconds")
            frames = recording.read(dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise BadInput("it is not a WAV, FLAC, Ogg, MP3 or AIFF recording, or it is damaged") from error
    except (OSError, ValueError) as error:
        raise BadInput(str(getattr(error, "strerror", error)).lower()) from error
    if not len(frames):
        raise BadInput("it holds no sound")
    sound = loudest_channel(np.clip(np.nan_to_num(frames), -1e6, 1e6))
    return as_from_a_microphone(sound, rate)


def as_from_a_microphone(sound: Sound, rate: int) -> Sound:
    """At hearing's rate, and at the level that a microphone's gain would have been set to give."""
    peak = float(np.abs(sound).max())
    if not _QUIET_PEAK <= peak <= 1:
        sound = with_peak(sound, min(max(peak, _QUIET_PEAK), 1))
    return np.asarray(soxr.resample(sound, rate, RATE), np.float32)
