"""Which acts are played: the menu, a list of tricks, or a lesson."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import choice
from voice_magician.dialogue.script import Act, Programme, Script
from voice_magician.dialogue.trick import ANOTHER_TRICK, Setup, Trick
from voice_magician.language import wording
from voice_magician.language.examples import MENU_QUESTION
from voice_magician.repertoire import acts
from voice_magician.repertoire.registry import Repertoire

_CHOSEN_BY_PLACE = 4


def _spoken(names: Iterable[str]) -> str:
    return wording.alternatives(name.replace("-", " ") for name in names)


def _working(repertoire: Repertoire) -> list[Trick]:
    return [trick for trick in repertoire if trick.name not in repertoire.failed]


def _pick(repertoire: Repertoire, key: str, rng: Random, *others: str, but: str = "") -> Act:
    """Offers the tricks. `but` is not read out, though it is taken if it is asked for."""
    names = [trick.name for trick in _working(repertoire)]
    read_out = [name for name in names if name != but]
    prompt = line(
        key,
        count=wording.counted(len(names), "trick"),
        tricks=_spoken(read_out),
        Tricks=_spoken(read_out).capitalize(),
        without_cards=_spoken(trick.name for trick in _working(repertoire) if not trick.needs_cards),
    )
    by_place = [(name, wording.ordinal(place)) for place, name in enumerate(read_out[:_CHOSEN_BY_PLACE], 1)]
    by_place.append((read_out[-1], "last"))
    ways = (
        *repertoire.ways_to_name(),
        *((name, (place, noun)) for name, place in by_place for noun in ("one", "trick")),
    )
    question = choice(MENU_QUESTION, prompt, (*names, *others))

    def ask(_: Setup) -> Script[str]:
        picked: str = yield replace(question, wanted=replace(question.wanted, ways=ways))
        return picked

    return acts.act("menu", ask, rng)


def _surprise(repertoire: Repertoire, played: list[str], rng: Random) -> str:
    """The one that was played longest ago. Of those not yet seen, one that needs no cards comes first."""
    candidates = rng.sample(_working(repertoire), len(_working(repertoire)))
    last_played = {name: turn for turn, name in enumerate(played)}
    return min(candidates, key=lambda trick: (last_played.get(trick.name, -1), trick.needs_cards)).name


def tricks(repertoire: Repertoire, names: Iterable[str], rng: Random, classic: bool) -> Programme:
    for name in names:
        while (yield acts.performance(repertoire, repertoire.named(name), rng, classic)) == ANOTHER_TRICK:
            if name in repertoire.failed or not (
                name := (yield _pick(repertoire, "menu.other", rng, but=name))
            ):
                break


def lesson(repertoire: Repertoire, name: str, rng: Random) -> Programme:
    yield acts.lesson(repertoire, repertoire.named(name), rng)


def menu(repertoire: Repertoire, rng: Random, classic: bool) -> Programme:
    """An act that was left gives None."""
    key, played = "menu.first", list[str]()
    while True:
        again = ["again"] if played and played[-1] not in repertoire.failed else []
        picked = yield _pick(repertoire, key, rng, "learn", "settings", "surprise", *again)
        if picked == "learn":
            if taught := (yield _pick(repertoire, "menu.lesson", rng)):
                yield from lesson(repertoire, taught, rng)
                key = "menu.next"
        elif picked == "settings":
            yield acts.settings(repertoire, rng)
            key = "menu.first"
        elif picked:
            name = _surprise(repertoire, played, rng) if picked == "surprise" else picked
            played.append(played[-1] if picked == "again" else name)
            key = "menu.next"
            yield acts.performance(repertoire, repertoire.named(played[-1]), rng, classic)
