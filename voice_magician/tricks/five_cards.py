"""An assistant shows four cards, and the magician names the fifth."""

from voice_magician.dialogue.events import Remember, Scene
from voice_magician.dialogue.patter import Line, line
from voice_magician.dialogue.questions import agrees, choice, ready, verdict
from voice_magician.dialogue.reading import collect, read_hand
from voice_magician.dialogue.script import Ask, Reveal, Script, Secret
from voice_magician.language import wording
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.magic import five_cards
from voice_magician.magic.cards import Card
from voice_magician.magic.five_cards import EASY
from voice_magician.tricks.setup import Setup

ANOTHER_TRICK = "another trick"


def script(setup: Setup) -> Script[str | None]:
    convention = (
        setup.memory.convention if setup.prepared else (yield from assistant(setup.memory.convention))
    )
    if convention is None:
        return ANOTHER_TRICK
    yield line("five-cards.opening")
    while True:
        yield Scene("hand")
        yield line("five-cards.choose-easy" if convention == EASY else "five-cards.choose")
        shown = yield from _announcement(convention)
        hidden = five_cards.decode(shown, convention)
        yield line("five-cards.build")
        yield Secret(working(shown, convention))
        yield Reveal("five-cards", hidden, (line("five-cards.reveal", card=wording.name(hidden)),))
        if (yield from verdict(hidden, Wanted(Kind.CARDS))):
            yield line("five-cards.success")
            return None
        (truth,) = yield from collect(Ask("truth", Wanted(Kind.CARDS), line("five-cards.truth")), 1)
        others = [name for name in five_cards.conventions_giving(shown, truth) if name != convention]
        if not others:
            yield line("five-cards.crossed-wires")
        elif (yield from offer_to_keep(others[0], "help.other-code")):
            convention = others[0]
        if not (yield from agrees("again", line("five-cards.again"))):
            yield line("show.another-time")
            return None


def assistant(convention: str) -> Script[str | None]:
    """The code that someone in the room knows, after a lesson if need be."""
    if (yield from agrees("assistant", line("five-cards.assistant"))):
        return convention
    if (yield choice("teach", line("five-cards.teach"), ("teach", ANOTHER_TRICK))) == ANOTHER_TRICK:
        return None
    yield ready("step-out", line("five-cards.step-out"))
    yield ready("lesson", line("secret.easy-lesson"))
    yield ready("step-in", line("five-cards.step-in"))
    yield Remember("convention", EASY, lasting=False)
    yield Remember("taught", True, lasting=False)
    return EASY


def offer_to_keep(convention: str, key: str) -> Script[bool]:
    keep = yield from agrees("convention", line(key, convention=convention))
    if keep:
        yield Remember("convention", convention)
    return keep


def _announcement(convention: str) -> Script[tuple[Card, ...]]:
    def said_back(cards: tuple[Card, ...]) -> Line:
        return line("aside.shown", cards=wording.listed(map(wording.name, cards)))

    question = Ask("shown", Wanted(Kind.CARDS), line("five-cards.read"), {"convention": convention})
    while True:
        shown = yield from read_hand(question, 4, said_back)
        if (pointed := five_cards.decode(shown, convention)) not in shown:
            return shown
        yield line(
            "aside.points-at-shown-easy" if convention == EASY else "aside.points-at-shown",
            card=wording.name(pointed),
        )


def working(shown: tuple[Card, ...], convention: str) -> tuple[Line, ...]:
    """How these four cards name the fifth."""
    hidden, first = wording.name(five_cards.decode(shown, convention)), wording.name(shown[0])
    if convention == EASY:
        return (line("secret.five-easy", first=first, last=wording.name(shown[-1]), card=hidden),)
    sizes = ", ".join(five_cards.SIZE_NAMES[size] for size in five_cards.pattern(shown, convention))
    steps = five_cards.steps(shown, convention)
    return (
        line("secret.five-first", first=first),
        line("secret.five-order", cards=wording.names(shown[1:]), sizes=sizes, steps=steps),
        line("secret.five-count", steps=steps, rank=wording.name(shown[0].rank), card=hidden),
    )
