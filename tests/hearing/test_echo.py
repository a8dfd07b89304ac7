"""The canceller and the ears together, on a simulated loudspeaker in a simulated room."""

import math

import numpy as np
import pytest

from tests.support.recordings import ONE_BREATH, spoken
from voice_magician.audio.sound import BLOCK, RATE, as_pcm, blocks, silence, with_peak
from voice_magician.hearing.echo.canceller import Canceller
from voice_magician.show.expecting import expectation_for
from voice_magician.show.understanding import KINDS

# All of it would pass for an answer.
VOICE = with_peak(
    spoken(ONE_BREATH, 0.3, "queen of hearts", 0.3, ONE_BREATH, 0.3, "seven", 0.3, "nine"),
    0.8,
)
END = len(VOICE) / RATE


def echo_of(played, seconds_late):
    """A direct sound, and a ring that dies away by 60 dB in 0.6 s."""
    ring = np.random.default_rng(0).normal(0, 0.03, RATE // 2) * 10 ** (-5 * np.arange(RATE // 2) / RATE)
    response = np.concatenate([silence(seconds_late), [1], ring]) / 4
    size = 1 << 19
    return np.fft.irfft(np.fft.rfft(played, size) * np.fft.rfft(response, size))[: len(played) + 2 * RATE]


def heard_over(ears, microphone):
    canceller, heard = Canceller(RATE), []
    microphone = microphone + np.random.default_rng(1).normal(0, 2e-4, len(microphone))
    ears.listen(expectation_for(KINDS["ranks"]), same_room=False)
    for start, block in zip(range(0, 10**9, BLOCK), blocks(microphone.astype(np.float32)), strict=False):
        canceller.add_played(as_pcm(np.resize(np.pad(VOICE[start:][:BLOCK], (0, BLOCK)), BLOCK)))
        cancelled = canceller.cancel(block, start / RATE - END, ears.is_in_a_turn)
        heard += filter(None, [ears.hear(*cancelled)])
    answers = [each.texts[0] for each in heard if expectation_for(KINDS["ranks"]).gist(each.texts[0])]
    return answers, canceller


@pytest.mark.parametrize("delay", [0.03, 0.35])
@pytest.mark.parametrize("after_the_end", [0.2, -0.3, -2.5])
def test_an_answer_is_heard_over_the_voice(ears, delay, after_the_end):
    microphone, answer = echo_of(VOICE, delay), with_peak(spoken("four"), 0.2)
    microphone[round((END + after_the_end) * RATE) :][: len(answer)] += answer
    answers, canceller = heard_over(ears, microphone)
    assert (answers, canceller.works) == (["four"], True)


@pytest.mark.parametrize("change", ["delay", "gap", "volume", "distortion"])
def test_a_change_just_before_the_last_words_is_no_answer(ears, change):
    is_after = np.arange(len(VOICE)) > len(VOICE) - len(spoken("seven", 0.4, "nine"))
    later = {
        "delay": echo_of(VOICE * is_after, 0.3),
        "gap": echo_of(VOICE * is_after, 0.104),
        "volume": echo_of(VOICE * is_after * 3, 0.1),
        "distortion": echo_of(np.tanh(VOICE * is_after * 8), 0.1),
    }[change]
    assert heard_over(ears, echo_of(VOICE * ~is_after, 0.1) + later)[0] == []


def test_what_cannot_be_cancelled_is_not_listened_to(ears):
    answers, canceller = heard_over(ears, echo_of(np.tanh(VOICE * 20), 0.1))
    assert (answers, canceller.works) == ([], False)
    canceller.add_played(bytes(4 * BLOCK))
    levels = [canceller.cancel(silence(BLOCK / RATE), after, False).echo for after in (0.4, 0.5)]
    assert [math.isinf(level) for level in levels] == [True, False]
