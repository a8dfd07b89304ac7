"""Sure, unsure or not for me, from how far the best answer scores above its rivals.

Scores are natural logarithms of likelihood. The thresholds were chosen on half A of the speakers in
benchmarks/corpus.py.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from statistics import fmean

from voice_magician.hearing.recognizer import Utterance

Guesses = Sequence[tuple[str, float]]  # text and score, best first
Gist = Callable[[str], Hashable | None]

# How far ahead of (any other answer, anything that is no answer) a sure answer must be.
SURE_AT_FIRST_HEARING = (3.5, 3.0)
SURE_AFTER_REHEARING = (3.0, -1.0)
# An answer that other words beat by more than this was not said.
LEAST_LEAD_OVER_OTHER_SPEECH = -3.5
_OUTSIDE_THE_LATTICE = -7.0
_UNHEARD = -9.0
# The detector has already found speech, so "nothing was said" is a weak rival.
_SILENCE_HANDICAP = 3.0
_MOST_ALTERNATIVES = 4


class _Hearing:
    """One decoding, with the wordings of each answer merged and scores counted from the best."""

    def __init__(self, guesses: Guesses, gist: Gist) -> None:
        self.answers: dict[Hashable, float] = {}
        self.texts: dict[Hashable, str] = {}
        self.other_speech = _OUTSIDE_THE_LATTICE
        for text, raw_score in guesses:
            score = raw_score - guesses[0][1]
            if (answer := gist(text)) is None:
                self.other_speech = max(self.other_speech, score - (0 if text else _SILENCE_HANDICAP))
            else:
                self.answers.setdefault(answer, score)
                self.texts.setdefault(answer, text)

    def leads(self, answer: Hashable) -> tuple[float, float]:
        score = self.answers.get(answer, _UNHEARD)
        rivals = (other_score for other, other_score in self.answers.items() if other != answer)
        return score - max(rivals, default=_OUTSIDE_THE_LATTICE), score - self.other_speech


def judge(decodings: Sequence[Guesses], gist: Gist) -> Utterance:
    """`decodings` are of one utterance: the first hearing, and any rehearings."""
    hearings = [_Hearing(guesses, gist) for guesses in decodings]
    dictated = decodings[0][0][0]
    texts = {answer: text for hearing in reversed(hearings) for answer, text in hearing.texts.items()}

    def mean_leads(answer: Hashable) -> list[float]:
        return [fmean(leads) for leads in zip(*(hearing.leads(answer) for hearing in hearings), strict=True)]

    def support(answer: Hashable) -> float:
        return sum(math.exp(hearing.answers[answer] / 2) for hearing in hearings if answer in hearing.answers)

    ranked = sorted(texts, key=support, reverse=True)[:_MOST_ALTERNATIVES]
    credible = [answer for answer in ranked if mean_leads(answer)[1] > LEAST_LEAD_OVER_OTHER_SPEECH]
    if not credible:
        # Words that read as an answer, but were not believed, must not pass for one.
        return Utterance((dictated if gist(dictated) is None else "[unk]",), False, dictated)
    needed = SURE_AT_FIRST_HEARING if len(hearings) == 1 else SURE_AFTER_REHEARING
    sure = all(lead >= least for lead, least in zip(mean_leads(credible[0]), needed, strict=True))
    return Utterance(tuple(texts[answer] for answer in credible), sure, dictated)
