"""Finding and opening sound devices, for the microphone and the loudspeaker alike."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from voice_magician.errors import BadInput, MagicianError

Direction = Literal["input", "output"]

_NOUNS = {"input": "microphone", "output": "loudspeaker"}
_STALL_SECONDS = 1.5


class NoDevice(MagicianError):
    """Sound cannot go in or out here."""


def cure(linux: str, mac: str, windows: str) -> str:
    return {"darwin": mac, "win32": windows}.get(sys.platform, linux)


def _silence_alsa() -> None:
    """ALSA prints each underrun into the transcript. It is given a C function that does nothing instead."""
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(ctypes.CDLL(None).getpid)


@cache
def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        reinstall = "Run: pip install --force-reinstall sounddevice"
        install = (
            "On Debian or Ubuntu, run: sudo apt install libportaudio2. On Fedora: sudo dnf install portaudio"
        )
        raise NoDevice(
            f"Live sound needs PortAudio, which is missing. {cure(install, reinstall, reinstall)}."
        ) from error
    except Exception as error:  # its own error class is out of reach when the import fails
        raise NoDevice(
            f"PortAudio could not start: {error}. Check that the sound system is running."
        ) from error
    if sys.platform == "linux":
        _silence_alsa()
    return sounddevice


def available(direction: Direction) -> list[dict[str, Any]]:
    return [device for device in _portaudio().query_devices() if device[f"max_{direction}_channels"] > 0]


def find(direction: Direction, name: str | None) -> dict[str, Any]:
    """The device with this in its name, or the system's default."""
    sounddevice, devices, noun = _portaudio(), available(direction), _NOUNS[direction]
    if not devices:
        advice = cure(
            "Plug one in, and check that PulseAudio or PipeWire is running. "
            "On Debian or Ubuntu, run: sudo apt install libportaudio2 libasound2-plugins",
            "Plug one in, and choose it in System Settings, Sound",
            "Plug one in, and enable it in Settings, System, Sound",
        )
        raise NoDevice(f"I find no {noun}. {advice}.")
    if name is None:
        with suppress(sounddevice.PortAudioError):
            return dict(sounddevice.query_devices(kind=direction))
        return devices[0]
    matches = [device for device in devices if name.casefold() in device["name"].casefold()]
    matches = [device for device in matches if name.casefold() == device["name"].casefold()] or matches
    # Windows lists each device once for every sound interface that it has.
    matches = [device for device in matches if device.get("hostapi") == matches[0].get("hostapi")]
    if len(matches) != 1:
        names = "; ".join(device["name"] for device in matches or devices)
        raise BadInput(
            f"{'More than one' if matches else 'No'} {noun} has {name!r} in its name. There is: {names}."
        )
    return matches[0]


class Stream:
    """A running 16-bit stream, in the first format that the device accepts."""

    def __init__(
        self, direction: Direction, name: str | None, rate: int, seconds: float, callback: Callable[..., None]
    ) -> None:
        device = find(direction, name)
        self.name: str = device["name"]
        self._callback = callback
        self._callbacks = self._callbacks_seen = 0
        self._stalled_for, self._checked_at = 0.0, time.monotonic()
        rates = (rate, int(device["default_samplerate"]), 48000, 44100, 8000)
        self._stream = self._open(direction, device, rates, seconds)

    def _open(
        self, direction: Direction, device: dict[str, Any], rates: Sequence[int], seconds: float
    ) -> Any:
        sounddevice = _portaudio()
        opener = sounddevice.RawInputStream if direction == "input" else sounddevice.RawOutputStream
        most_channels = device[f"max_{direction}_channels"]
        # A two-channel interface often has its one microphone in either socket.
        fewest = 2 if direction == "input" and most_channels == 2 else 1
        refusal = None
        for rate in dict.fromkeys(rates):
            for channels in dict.fromkeys((fewest, 1, min(2, most_channels), most_channels)):
                self.rate, self.channels = rate, channels
                try:
                    stream = opener(
                        device=device["index"],
                        samplerate=rate,
                        channels=channels,
                        dtype="int16",
                        blocksize=round(rate * seconds),
                        latency=2 * seconds,
                        callback=self._on_block,
                    )
                    stream.start()
                except sounddevice.PortAudioError as error:
                    refusal = error
                else:
                    return stream
        raise NoDevice(
            f"The {_NOUNS[direction]} {self.name!r} would not open: {refusal}. "
            "Close any program that is using it, or choose another from: voice-magician check."
        )

    def _on_block(self, data: Any, frames: int, times: Any, status: Any) -> None:
        self._callbacks += 1
        self._callback(self, data, status)

    @property
    def latency(self) -> float:
        return float(self._stream.latency)

    def has_vanished(self) -> bool:
        """Ask often. A device that is unplugged raises nothing: its callbacks just cease."""
        now = time.monotonic()
        # A long gap between checks means that this process stood still, not the device.
        self._stalled_for += min(now - self._checked_at, 0.3)
        self._checked_at = now
        if self._callbacks != self._callbacks_seen:
            self._callbacks_seen, self._stalled_for = self._callbacks, 0
        return self._stalled_for > _STALL_SECONDS

    def close(self) -> None:
        # Closing a stream whose device has gone can hang, so it gets only a moment.
        closing = threading.Thread(target=self._stream.close, daemon=True)
        closing.start()
        closing.join(0.2)
