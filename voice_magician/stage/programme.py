"""A set list as a programme for the dialogue."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from voice_magician.dialogue.events import Remember, To
from voice_magician.dialogue.patter import Book, Line, Patter, line
from voice_magician.dialogue.questions import agrees
from voice_magician.dialogue.script import Act, Programme, Question, Script
from voice_magician.dialogue.trick import ANOTHER_TRICK, Setup
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.repertoire.acts import act
from voice_magician.repertoire.registry import installed
from voice_magician.repertoire.scoping import Scope
from voice_magician.stage.setlist import ListedAct, SetList


class Place(NamedTuple):
    """Where a show broke off: at which act, from 0, and with what in its passing memory."""

    act: int = 0
    memory: tuple[Remember, ...] = ()


def _scope(listed: ListedAct) -> Scope:
    return Scope(installed(), installed().named(listed.trick))


def _replacements(set_list: SetList, listed: ListedAct) -> Book:
    book = installed().books[listed.trick] if listed.performer == "human" else {}
    whispers = {
        key.removeprefix("whisper."): words for key, words in book.items() if key.startswith("whisper.")
    }
    return {**set_list.patter, **whispers, **listed.patter}


def every_line(set_list: SetList, patter: Patter) -> Iterator[tuple[To, list[str]]]:
    for listed in set_list.act:
        wordings = patter.every_wording(
            listed.trick, [listed.trick, "show", "aside"], _replacements(set_list, listed)
        )
        yield (
            To.PERFORMER if listed.performer == "human" else To.AUDIENCE,
            [listed.intro, listed.outro, *wordings],
        )


def _naming(key: str, set_list: SetList, index: int) -> Line:
    return line(key, number=index + 1, act=_scope(set_list.act[index]).title())


def _prepare(set_list: SetList, place: Place, setup: Setup) -> Script[tuple[int, set[str]]]:
    """The private questions. Gives the act to start from, and the tricks that cannot be done."""
    start, left_out = 0, set()
    if place.act and (yield from agrees("resume", _naming("stage.resume", set_list, place.act))):
        start = place.act
        yield from place.memory
    for trick in installed():
        first = next((listed for listed in set_list.act[start:] if listed.trick == trick.name), None)
        if first and trick.preparation:
            outcome = yield from _scope(first).run(trick.preparation, setup, first.options)
            if outcome == ANOTHER_TRICK:
                left_out.add(trick.name)
    return start, left_out


def _interval(prompt: Line, _: Setup) -> Script[bool]:
    return bool((yield Question("paused", Wanted(Kind.PAUSED), prompt)))


def _perform(listed: ListedAct, setup: Setup) -> Script[None]:
    if listed.intro and not setup.afresh:
        yield line("stage.text", text=listed.intro)
    setup = replace(setup, prepared=True, whispered=listed.performer == "human")
    yield from _scope(listed).run(installed().named(listed.trick).script, setup, listed.options)
    if listed.outro:
        yield line("stage.text", text=listed.outro)


def _is_classic(listed: ListedAct, by_default: bool) -> bool:
    clashes = any(listed.options.get(option.name) in option.not_classic for option in installed().options)
    return by_default and not clashes if listed.classic is None else listed.classic


def programme(set_list: SetList, place: Place, rng: Random, classic: bool) -> Programme:
    def private(part: Act, number: int | None = None) -> Act:
        return replace(part, private=True, replacements=set_list.patter, number=number)

    prepared = yield private(act("preparation", partial(_prepare, set_list, place), rng))
    start, left_out = prepared or (0, ())
    key = "stage.doors"
    for index, listed in list(enumerate(set_list.act))[start:]:
        if listed.trick in left_out or listed.trick in installed().failed:
            continue
        interval = act("interval", partial(_interval, _naming(key, set_list, index)), rng)
        if (yield private(interval, index)):  # skipping the interval skips its act
            trick = act(
                listed.trick, partial(_perform, listed), rng, _is_classic(listed, classic), listed.trick
            )
            whispered = listed.performer == "human"
            yield replace(
                trick, private=whispered, replacements=_replacements(set_list, listed), number=index
            )
        key = "stage.next-act"
