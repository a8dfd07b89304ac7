"""The performance."""

from voice_magician.dialogue.events import Cue
from voice_magician.dialogue.questions import tries_again
from voice_magician.kit import Remember, Reveal, Scene, Script, Secret, Setup, choice, do, fish, line, verdict
from voice_magician.language import wording
from voice_magician.tricks.six_minds import maths, stacking
from voice_magician.tricks.six_minds.maths import SEATS, Fact, Hand
from voice_magician.tricks.six_minds.stacking import DEALT, WHOLE

_MOST_STATEMENTS = 16


def perform(setup: Setup) -> Script[None]:
    state = setup.memory["deck"]
    if setup.afresh and state == DEALT:
        yield from _gather()
    elif not (state == WHOLE and (setup.prepared or setup.afresh)):
        yield from stacking.see_to_the_deck(state)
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
        yield from stacking.see_to_the_deck(WHOLE)  # the likeliest cause of a miss is a shuffle
        yield Scene("seats")


def _gather() -> Script[None]:
    yield do("six-minds.return", "return-six", seconds=4)
    yield Remember("deck", WHOLE)


def _listen() -> Script[Hand | None]:
    """None if no cut of the stack can explain what they say."""
    evidence: list[tuple[Fact, bool]] = []
    yield line("six-minds.voices")
    for seat in SEATS:
        yield Scene("seats", {"seat": seat})
        prompt = line("six-minds.colour", seat=wording.small_number(seat))
        colour = yield choice("colour", prompt, ("red", "black"), seat=seat)
        evidence.append((maths.is_red(seat), colour == "red"))
    for _ in range(_MOST_STATEMENTS):
        fact = maths.statement(evidence)
        yield Scene("seats", {"seat": fact.seat})
        prompt = line(
            "six-minds.statement", seat=wording.small_number(fact.seat), fact=line(f"fact.{fact.name}")
        )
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
    named = zip(map(wording.small_number, SEATS), map(wording.name, hand), strict=True)
    yield Reveal(hand, tuple(line("six-minds.reveal", seat=seat, card=card) for seat, card in named))
    return bool((yield from verdict(hand)))
