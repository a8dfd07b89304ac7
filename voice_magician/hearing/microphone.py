"""The microphone, and what can be wrong with its signal."""

import math
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import soxr

from voice_magician.devices.streams import Stream
from voice_magician.errors import cure
from voice_magician.hearing.sound import BLOCK, BLOCK_SECONDS, RATE, Sound, loudest_channel

_STANDSTILL_SECONDS, _RUSH_SECONDS = 1.5, 0.3
_DEAD_SECONDS = 4
_CLIPPED_SHARE = 0.05
_CLIPPED_BLOCKS = 4


class Captured(NamedTuple):
    data: bytes
    time: float
    overflowed: bool


class Microphone:
    def __init__(self, name: str | None, deliver: Callable[[Captured], None]) -> None:
        self._deliver = deliver
        self._last_block_at, self._stale_until = math.inf, 0.0
        self._stream = Stream("input", name, RATE, BLOCK_SECONDS, self._copy)
        self.name = self._stream.name
        self._resampler = soxr.ResampleStream(self._stream.rate, RATE, 1, quality="MQ")
        self._rest: Sound = np.zeros(0, np.float32)

    def _copy(self, _: Stream, data: Any, status: Any) -> None:
        """What was said while the program stood still, as after Ctrl-Z, comes in a rush, and is dropped."""
        now = time.monotonic()
        if now - self._last_block_at > _STANDSTILL_SECONDS:
            self._stale_until = now + _RUSH_SECONDS
        self._last_block_at = now
        if now >= self._stale_until:
            self._deliver(Captured(bytes(data), now, bool(status and status.input_overflow)))

    def blocks(self, captured: Captured) -> list[Sound]:
        samples = (np.frombuffer(captured.data, np.int16) / 32768).astype(np.float32)
        frames = samples.reshape(-1, self._stream.channels)
        sound: Sound = frames[:, 0] if self._stream.channels == 1 else loudest_channel(frames)
        if self._stream.rate != RATE:
            sound = self._resampler.resample_chunk(sound)
        sound = np.concatenate([self._rest, sound])
        whole = len(sound) // BLOCK * BLOCK
        self._rest = sound[whole:]
        return list(sound[:whole].reshape(-1, BLOCK))

    def has_vanished(self) -> bool:
        return self._stream.has_vanished()

    def close(self) -> None:
        self._stream.close()


class SignalWatch:
    """Notices a dead, clipped or overflowing signal, and says so once for each."""

    def __init__(self) -> None:
        self.overflows = 0
        self._blocks = self._clipped = 0
        self._ever_sounded = False
        self._reported: set[str] = set()

    def see(self, block: Sound) -> None:
        peak = np.abs(block).max()
        self._blocks += 1
        self._ever_sounded = self._ever_sounded or bool(peak)
        if peak > 0.98:
            self._clipped += bool(np.mean(np.abs(block) > 0.98) > _CLIPPED_SHARE)

    def new_fault(self) -> str | None:
        fault, message = None, ""
        if not self._ever_sounded and self._blocks * BLOCK_SECONDS >= _DEAD_SECONDS:
            fault = "dead"
            message = "The microphone gives only silence. Check that it is not muted" + cure(
                ", and that it is the chosen input.",
                ", and give your terminal permission in System Settings, Privacy and Security, Microphone.",
                ", and give desktop apps permission in Settings, Privacy, Microphone.",
            )
        elif self._clipped >= _CLIPPED_BLOCKS and "clipped" not in self._reported:
            fault = "clipped"
            message = (
                "The microphone is clipping: the sound is too loud for it. Lower its level, or step back."
            )
        elif self.overflows:
            fault = "overflow"
            message = (
                f"The computer fell behind and lost some sound (input overflows: {self.overflows}). "
                "Close other programs. I will check any answer that it touches."
            )
        if fault is None or fault in self._reported:
            return None
        self._reported.add(fault)
        return message
