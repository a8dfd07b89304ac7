"""The learner watches a spectator mix, and says whether the trick will still work."""

from collections.abc import Callable
from functools import partial
from random import Random

from voice_magician.kit import Script, agrees, line
from voice_magician.tricks.odd_one_out import maths

_MOVES: dict[str, Callable[[str], str]] = {
    "cut-one": partial(maths.cut, count=1),
    "cut-three": partial(maths.cut, count=3),
    "two-together": partial(maths.turned, count=2),
    "all-four": partial(maths.turned, count=4),
    "just-one": partial(maths.turned, count=1),
    "three": partial(maths.turned, count=3),
    "two-apart": lambda packet: packet[:2].swapcase() + packet[2:],
}


def practise(rng: Random) -> Script[bool]:
    name = rng.choice(list(_MOVES))
    ending = maths.finished(_MOVES[name](maths.prepared(maths.FRESH)))
    odd_ones = maths.odd_ones(ending)
    is_allowed = yield from agrees("allowed", line("learn.will-it-work", move=line(f"move.{name}")))
    if is_allowed == (odd_ones == maths.CHOSEN):
        return True
    yield line(
        "learn.harmless"
        if odd_ones == maths.CHOSEN
        else "learn.wrong-card"
        if len(odd_ones) == 1
        else "learn.no-card"
    )
    return False
