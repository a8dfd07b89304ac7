"""Sentences as sound that is ready to play, rendered ahead of need and cached.

Nothing heavy is imported until a sentence has to be rendered, so a greeting from disk starts at once.
"""

import re
import threading
import time
import zlib
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from voice_magician.errors import MagicianError

if TYPE_CHECKING:
    from voice_magician.speaking.synthesiser import Synthesiser

_RECENT_BYTES = 6_000_000
_PEAK = 0.98 * 32767


class _Order(NamedTuple):
    text: str
    sample_rate: int
    voice: str | None
    rate: int
    volume: int


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+", text) if re.search(r"\w", sentence)]


class Voice:
    def __init__(self, name: str | None, rate: int, volume: int) -> None:
        self.name, self.rate, self.volume = name, rate, volume
        self._synthesiser: Synthesiser | None = None
        self._sounds: dict[_Order, bytes] = {}
        self._wishes: list[_Order] = []
        self._held: set[_Order] = set()
        self._rendering = threading.RLock()
        self._wanted_now = False
        self._preparer: threading.Thread | None = None

    def _order(self, text: str, sample_rate: int) -> _Order:
        return _Order(text, sample_rate, self.name, self.rate, self.volume)

    @property
    def synthesiser(self) -> "Synthesiser":
        if self._synthesiser is None:
            from voice_magician.speaking.synthesiser import Synthesiser

            self._synthesiser = Synthesiser(self.name)
        return self._synthesiser

    def sound(self, text: str, sample_rate: int) -> bytes:
        """16-bit mono, with no silence at either end."""
        order = self._order(text, sample_rate)
        if (sound := self._sounds.get(order)) is None:
            self._wanted_now = True
            with self._rendering:
                self._wanted_now = False
                sound = self._render(order)
        return sound

    def sound_kept_in(self, folder: Path, text: str, sample_rate: int) -> bytes:
        path = folder / f"greeting-{zlib.crc32(repr(self._order(text, sample_rate)).encode()):08x}.pcm"
        with suppress(OSError):
            stored = path.read_bytes()
            if len(stored) > 4 and stored[:4] == zlib.crc32(stored[4:]).to_bytes(4):
                return stored[4:]
        sound = self.sound(text, sample_rate)
        with suppress(OSError):  # only a cache
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.crc32(sound).to_bytes(4) + sound)
        return sound

    def _render(self, order: _Order) -> bytes:
        import soxr

        samples, sample_rate = self.synthesiser.render(order.text, order.rate)
        if len(samples):
            samples = soxr.resample(samples, sample_rate, order.sample_rate)
            samples = samples * (_PEAK * order.volume / 100 / abs(samples).max())
        sound = self._sounds[order] = samples.astype("int16").tobytes()
        wished = self._held.union(self._wishes)
        spare = [known for known in self._sounds if known not in wished]
        excess = sum(len(self._sounds[known]) for known in spare) - _RECENT_BYTES
        while excess > 0:
            excess -= len(self._sounds.pop(spare.pop(0)))
        return sound

    def prepare(self, texts: Iterable[str], sample_rate: int, for_good: bool = False) -> None:
        """Renders these in the background and holds on to them: for good, or until others are given."""
        self._wishes = [self._order(text, sample_rate) for text in texts]
        if for_good:
            self._held.update(self._wishes)
        if not self.is_preparing and self._next_wish():
            self._preparer = threading.Thread(target=self._grant_wishes, daemon=True)
            self._preparer.start()

    def _next_wish(self) -> _Order | None:
        return next((wish for wish in self._wishes if wish not in self._sounds), None)

    def _grant_wishes(self) -> None:
        # A failure shows again, and is reported, when the line is needed.
        with suppress(MagicianError):
            while wish := self._next_wish():
                if self._wanted_now:
                    time.sleep(0.005)
                    continue
                with self._rendering:
                    self._render(wish)

    @property
    def is_preparing(self) -> bool:
        return self._preparer is not None and self._preparer.is_alive()

    def change_to_next(self, natural_voices: list[str]) -> None:
        """Goes round the system's English voices and these Piper models."""
        from voice_magician.speaking.synthesiser import Synthesiser

        self._wishes = []
        with self._rendering, closing(Synthesiser(None)) as system:
            self.synthesiser.voices()  # settles the full name of the voice in use
            names, current = system.voices() + natural_voices, self.synthesiser.voice
            self.change_to(names[(names.index(current) + 1) % len(names)] if current in names else names[0])

    def change_to(self, name: str | None) -> None:
        self._wishes = []
        with self._rendering:
            self.close()
            self.name, self._synthesiser = name, None

    def close(self) -> None:
        self._wishes = []
        if self._synthesiser:
            self._synthesiser.close()
