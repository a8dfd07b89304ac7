"""Which acts are played: the menu, a list of tricks, or a lesson."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any

from voice_magician.dialogue.events import Cue, Remember
from voice_magician.dialogue.patter import Book, line, read_book
from voice_magician.dialogue.questions import agrees, choice
from voice_magician.dialogue.script import Act, Memory, Programme, Script
from voice_magician.magic.five_cards import CONVENTIONS
from voice_magician.resources import PACKAGE
from voice_magician.tricks import dice, five_cards, lessons, riffle, square
from voice_magician.tricks.setup import Setup

SCRIPTS: dict[str, Callable[[Setup], Script[Any]]] = {
    "riffle": riffle.script,
    "five-cards": five_cards.script,
    "square": square.script,
    "dice": dice.script,
}
DEFAULT_NAME = "the voice magician"


@cache
def book() -> Book:
    return read_book(
        path for folder in ("dialogue", "tricks", "stage") for path in (PACKAGE / folder).glob("*.toml")
    )


def act(name: str, script: Callable[[Setup], Script[Any]], rng: Random, classic: bool = False) -> Act:
    setup = Setup(Memory(), rng.getrandbits(32), classic)
    return Act(name, lambda memory, afresh: script(replace(setup, memory=memory, afresh=afresh)))


def tricks(names: Iterable[str], rng: Random, classic: bool) -> Programme:
    for name in names:
        while (yield act(name, SCRIPTS[name], rng, classic)) == five_cards.ANOTHER_TRICK:
            name = yield act("menu", partial(_pick, "menu.other", tuple(SCRIPTS)), rng)


def lesson(trick: str, rng: Random) -> Programme:
    yield act("learn", partial(lessons.script, trick), rng)


def menu(rng: Random, classic: bool) -> Programme:
    key = "menu.first"
    while True:
        picked = yield act("menu", partial(_pick, key, (*SCRIPTS, "learn", "settings")), rng)
        key = "menu.next"
        if picked == "learn":
            yield from lesson((yield act("menu", partial(_pick, "menu.lesson", tuple(SCRIPTS)), rng)), rng)
        elif picked == "settings":
            yield act("settings", _settings, rng)
            key = "menu.first"
        else:
            yield act(picked, SCRIPTS[picked], rng, classic)


def after_offering_a_voice(acts: Programme, megabytes: int) -> Programme:
    def offer(*_: object) -> Script[None]:
        if (yield from agrees("natural-voice", line("settings.natural-voice", megabytes=megabytes))):
            yield line("settings.fetching")
            yield Cue.NATURAL_VOICE
        else:
            yield line("settings.as-it-is")

    yield Act("settings", offer)
    yield from acts


def _pick(key: str, options: tuple[str, ...], _: Setup) -> Script[str]:
    picked: str = yield choice("trick", line(key), options)
    return picked


def _settings(setup: Setup) -> Script[None]:
    convention = setup.memory.convention
    while (
        picked := (yield choice("setting", line("settings.offer"), ("done", "next voice", "card code")))
    ) != "done":
        if picked == "next voice":
            yield Cue.NEXT_VOICE
        else:
            convention = yield choice("code", line("settings.code", convention=convention), CONVENTIONS)
            yield Remember("convention", convention)
            yield line("settings.kept", convention=convention)
