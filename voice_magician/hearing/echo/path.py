"""The way from the loudspeaker to the microphone, as one long filter.

WebRTC's canceller subtracts only the start of a room's echo. It turns down the rest, and the person with
it. So the whole room is subtracted first. Least squares finds it in seconds; an adaptive filter takes twenty.
"""

import numpy as np
from numpy.fft import irfft, rfft

from voice_magician.audio.sound import BLOCK, Sound

WINDOW = 2**17  # the filter is fitted to the last eight seconds of the voice
TAPS = 2**14 - BLOCK  # a second: the delay, and the room's ring after it
_SHORT, _MIDDLING = 2**14, 2**15
_MOST_SHIFT = 12 * BLOCK
_STEPS = 4
_TINY = 1e-20


def _smoothed(values: Sound, width: int) -> Sound:
    return np.convolve(values, np.full(width, 1 / width, np.float32), "same")


def _block_powers(sound: Sound) -> Sound:
    return np.asarray(np.square(sound).reshape(-1, BLOCK).mean(axis=1))


def delayed(sound: Sound, samples: int) -> Sound:
    return np.pad(sound, abs(samples))[abs(samples) - samples :][: len(sound)]


class EchoPath:
    def __init__(self) -> None:
        self._set(np.zeros(TAPS, np.float32))

    def _set(self, taps: Sound) -> None:
        self._taps, self._spectrum = taps, rfft(taps, _SHORT)

    def delay_by(self, samples: int) -> None:
        self._set(delayed(self._taps, samples))

    def echo_of(self, played: Sound) -> Sound:
        """In the last block."""
        return irfft(rfft(played[-_SHORT:]) * self._spectrum)[-BLOCK:].astype(np.float32)

    def best_shift(self, played: Sound, heard: Sound) -> tuple[int, float]:
        """The change of delay that, at some volume, best explains this last sound; and the energy left."""
        spectrum = rfft(played[-_MIDDLING:], 2 * _MIDDLING) * rfft(self._taps, 2 * _MIDDLING)
        echo = irfft(spectrum)[_MIDDLING - len(heard) - _MOST_SHIFT : _MIDDLING + _MOST_SHIFT]
        matches = irfft(rfft(echo, _MIDDLING) * rfft(heard, _MIDDLING).conj())[: 2 * _MOST_SHIFT + 1]
        running = np.cumsum(np.square(np.pad(echo, (1, 0)), dtype=np.float64))
        energies = running[len(heard) :] - running[: -len(heard)]
        explained = np.square(matches) / (energies + energies.max() / 1000 + _TINY)
        return _MOST_SHIFT - int(explained.argmax()), float(heard @ heard - explained.max())

    def fit(self, played: Sound, heard: Sound, blocks: int) -> None:
        """A few steps of preconditioned conjugate gradients, on the last so many blocks of the window."""
        spectrum = rfft(played)

        def echo(taps: Sound) -> Sound:
            return np.asarray(irfft(spectrum * rfft(taps, WINDOW)), np.float32)

        left = heard - echo(self._taps)
        # Where a person speaks, much is left over, and those blocks count for little.
        powers = _block_powers(left)
        weights = 1 / np.maximum(powers / (np.quantile(powers[-blocks:], 0.6) + _TINY), 1)
        weights[: max(TAPS // BLOCK, len(weights) - blocks)] = 0
        weight = np.repeat(weights, BLOCK)

        def slope(error: Sound) -> Sound:
            return np.asarray(irfft(spectrum.conj() * rfft(weight * error))[:TAPS], np.float32)

        # Faint pitches take longer steps than loud ones, and large taps longer than small ones.
        colour = _smoothed(np.square(np.abs(spectrum)), 33)[:: WINDOW // _MIDDLING]
        whitening = 1 / (colour + colour.mean() / 1000 + _TINY)
        sizes = np.repeat(_block_powers(self._taps), BLOCK)
        reach = np.sqrt(np.sqrt(sizes / (sizes.max() + _TINY)) + 0.02)

        def stride(gradient: Sound) -> Sound:
            return np.asarray(reach * irfft(whitening * rfft(reach * gradient, _MIDDLING))[:TAPS])

        taps, gradient = self._taps, slope(left)
        direction = stride(gradient)
        promise = float(gradient @ direction)
        for _ in range(_STEPS):
            curvature = slope(echo(direction))
            if not (bend := float(direction @ curvature)) > _TINY:
                break
            taps, gradient = taps + promise / bend * direction, gradient - promise / bend * curvature
            following = stride(gradient)
            promise, earlier = float(gradient @ following), promise
            direction = following + promise / earlier * direction
        self._set(taps.astype(np.float32))


def likeness(sound: Sound, played: Sound) -> float:
    """How far the best delay stands out, in standard deviations, if this sound is taken for an echo."""
    spectrum = rfft(played[-len(sound) - TAPS :], _MIDDLING)
    colour = _smoothed(np.abs(spectrum), 5)
    by_delay = irfft(spectrum * rfft(sound, _MIDDLING).conj() / (colour + colour.mean() / 1000 + _TINY))[
        :TAPS
    ]
    return float(np.abs(by_delay).max() / (by_delay.std() + _TINY))
