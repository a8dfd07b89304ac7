"""The performance."""

from dataclasses import replace

from voice_magician.dialogue.events import Cue
from voice_magician.dialogue.questions import tries_again
from voice_magician.kit import (
    Remember,
    Reveal,
    Scene,
    Script,
    Secret,
    Setup,
    choice,
    do,
    fish,
    line,
    verdict,
)
from voice_magician.language import wording
from voice_magician.tricks.six_minds import maths, stacking
from voice_magician.tricks.six_minds.maths import SEATS, Fact, Hand
from voice_magician.tricks.six_minds.stacking import DEALT, WHOLE

_MOST_STATEMENTS = 16


def perform(setup: Setup) -> Script[None]:
    state = setup.memory["deck"]
    if setup.afresh and state == DEALT:
        yield from _gather()
    elif not (state == WHOLE and (setup.prepared or setup.afresh)) and not (
        yield from stacking.is_to_hand(state)
    ):
        yield from stacking.backstage()
    yield Scene("seats")
    yield line("six-minds.opening")
    while True:
        yield do("six-minds.cut", "cut", seconds=2)
        yield Remember("deck", DEALT)
        yield do("six-minds.take", "take-six", seconds=5)
        hand = yield from _listen()
        if hand is None:
            yield Remember("deck", None)
            yield line("six-minds.static")
            yield line("secret.disturbed")
            return
        is_right = yield from _name(hand, setup.whispered)
        yield from _gather()
        if is_right:
            yield line("six-minds.success")
            return
        if not (yield from tries_again(line("six-minds.again"))):
            return
        if not (yield from stacking.is_to_hand(WHOLE)):  # the likeliest cause of a miss is a shuffle
            yield from stacking.backstage()
        yield Scene("seats")


def _gather() -> Script[None]:
    yield do("six-minds.return", "return-six", seconds=4)
    yield Remember("deck", WHOLE)


def _seat(seat: int) -> str:
    return wording.small_number(seat)


def _listen() -> Script[Hand | None]:
    """None if no cut of the stack can explain what they say."""
    evidence: list[tuple[Fact, bool]] = []
    yield line("six-minds.voices")
    for seat in SEATS:
        yield Scene("seats", {"seat": seat})
        question = choice("colour", line("six-minds.colour", seat=_seat(seat)), ("red", "black"))
        colour = yield replace(question, details={**question.details, "seat": seat})
        evidence.append((maths.is_red(seat), colour == "red"))
    for _ in range(_MOST_STATEMENTS):
        fact = maths.statement(evidence)
        yield Scene("seats", {"seat": fact.seat})
        prompt = line("six-minds.statement", seat=_seat(fact.seat), fact=line(f"fact.{fact.name}"))
        evidence.append((fact, (yield fish(prompt, fact.cards, seat=fact.seat))))
        chance = maths.chances(evidence)
        if maths.is_disturbed(chance):
            break
        if not evidence[-1][1]:
            yield line("six-minds.excuse")
        elif maths.is_settled(chance):
            return next(iter(chance))
    return None


def _name(hand: Hand, whispered: bool) -> Script[bool]:
    yield Scene("seats")
    yield line("six-minds.build")
    if not whispered:
        yield Cue.BEAT
        pictures = sum(card.rank > 10 for card in hand)
        yield line(
            "six-minds.pictures" if pictures else "six-minds.no-pictures",
            count=wording.counted(pictures, "picture card"),
        )
    yield Secret((line("secret.six-minds", colours=", ".join(card.colour for card in hand)),))
    named = zip(map(_seat, SEATS), map(wording.name, hand), strict=True)
    yield Reveal(hand, tuple(line("six-minds.reveal", seat=seat, card=card) for seat, card in named))
    return bool((yield from verdict(hand)))
