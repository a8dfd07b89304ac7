"""Each secret in small steps, and a drill for the five-card code."""

from random import Random

from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import choice, ready
from voice_magician.dialogue.reading import collect
from voice_magician.dialogue.script import Ask, Clock, Script
from voice_magician.language import wording
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.magic import five_cards
from voice_magician.magic.cards import DECK, Card
from voice_magician.magic.five_cards import EASY
from voice_magician.tricks.five_cards import offer_to_keep, working
from voice_magician.tricks.setup import Setup

ROUNDS = 3  # in each role
_STEPS = {
    "riffle": ("order", "cut", "weave", "stray", "find"),
    "square": ("base", "grow", "spare", "classic"),
    "dice": ("tens", "offset", "read"),
}


def script(trick: str, setup: Setup) -> Script[None]:
    yield line("learn.opening", title=line(f"title.{trick}"))
    if trick == "five-cards":
        yield from _five_cards(setup.memory.convention, setup.rng())
    else:
        for step in _STEPS[trick]:
            yield ready("next", line(f"secret.learn-{trick}-{step}"))
    yield line("learn.closing")


def _five_cards(convention: str, rng: Random) -> Script[None]:
    yield from _teach_code(convention)
    options: tuple[str, ...] = ("drill", "find my code", "done")
    while (picked := (yield choice("drill", line("learn.drill-offer"), options))) != "done":
        if picked == "drill":
            yield from _drill(convention, rng)
            options = ("done", "drill", "find my code")
        else:
            convention = yield from _probe(convention)


def _teach_code(convention: str) -> Script[None]:
    if convention == EASY:
        yield ready("next", line("secret.easy-lesson"))
        return
    orders = [
        ", ".join(map(five_cards.SIZE_NAMES.__getitem__, sizes))
        for sizes in five_cards.CODES[convention].patterns
    ]
    table = " ".join(f"{order.capitalize()} is {steps}." for steps, order in enumerate(orders, 1))
    for key in ("pair", "circle", f"size-{convention}", "table"):
        yield ready("next", line(f"secret.learn-five-{key}", table=table))


def _probe(convention: str) -> Script[str]:
    prompt = line("learn.probe", cards=wording.names(five_cards.PROBE))
    (card,) = yield from collect(Ask("probe", Wanted(Kind.CARDS), prompt, {"shown": five_cards.PROBE}), 1)
    found = five_cards.conventions_giving(five_cards.PROBE, card)
    if not found:
        yield line("learn.unknown-code")
        return convention
    return found[0] if (yield from offer_to_keep(found[0], "learn.found-code")) else convention


def random_deal(convention: str, rng: Random) -> tuple[Card, tuple[Card, ...]]:
    """A hidden card, and four that announce it."""
    while convention == EASY:
        shown = tuple(rng.sample(DECK, 4))
        if (hidden := five_cards.decode(shown, EASY)) not in shown:
            return hidden, shown
    hidden, *rest = rng.choice(five_cards.arrangements(rng.sample(DECK, 5), convention))
    return hidden, tuple(rest)


def _drill(convention: str, rng: Random) -> Script[None]:
    for role, one_round in (("magician", _name_the_fifth), ("assistant", _arrange_the_hand)):
        yield line(f"learn.as-{role}")
        began, right = (yield Clock.NOW), 0
        for _ in range(ROUNDS):
            hidden, shown = random_deal(convention, rng)
            if (yield from one_round(hidden, shown, convention)):
                right += 1
                yield line("learn.right")
            else:
                yield from working(shown, convention)
        seconds = round(((yield Clock.NOW) - began) / ROUNDS)
        yield line(
            "learn.score", right=right, rounds=ROUNDS, percent=round(100 * right / ROUNDS), seconds=seconds
        )


def _name_the_fifth(hidden: Card, shown: tuple[Card, ...], convention: str) -> Script[bool]:
    prompt = line("learn.decode", cards=wording.names(shown))
    details = {"shown": shown, "convention": convention}
    (card,) = yield from collect(Ask("decode", Wanted(Kind.CARDS), prompt, details), 1)
    if card != hidden:
        yield line(
            "learn.wrong-suit" if card.suit != hidden.suit else "learn.wrong-rank", card=wording.name(card)
        )
    return bool(card == hidden)


def _arrange_the_hand(hidden: Card, shown: tuple[Card, ...], convention: str) -> Script[bool]:
    hand = [hidden] if convention == EASY else sorted([hidden, *shown])
    prompt = line("learn.arrange-easy" if convention == EASY else "learn.arrange", cards=wording.names(hand))
    given = yield from collect(
        Ask("arrange", Wanted(Kind.CARDS), prompt, {"hand": hand, "convention": convention}), 4
    )
    pointed, kept = five_cards.decode(given, convention), [card for card in hand if card not in given]
    if len(set(given)) < 4 or len(kept) != 1:
        yield line("learn.wrong-cards")
    elif pointed != kept[0]:
        yield line("learn.wrong-order", pointed=wording.name(pointed), kept=wording.name(kept[0]))
    else:
        return True
    yield line("learn.one-way", cards=wording.names(shown))
    return False
