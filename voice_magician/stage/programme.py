"""A set list as a programme for the one state machine."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from voice_magician.dialogue.events import To
from voice_magician.dialogue.patter import Book, Line, Patter, line
from voice_magician.dialogue.questions import agrees
from voice_magician.dialogue.script import Act, Ask, Programme, Script
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.stage.setlist import ListedAct, SetList
from voice_magician.tricks import five_cards, riffle
from voice_magician.tricks.programme import SCRIPTS, act, book
from voice_magician.tricks.setup import Setup


def _replacements(set_list: SetList, listed: ListedAct) -> Book:
    whispers = {
        key.removeprefix("whisper."): words for key, words in book().items() if key.startswith("whisper.")
    }
    return {**set_list.patter, **(whispers if listed.performer == "human" else {}), **listed.patter}


def every_line(set_list: SetList, patter: Patter) -> Iterator[tuple[To, list[str]]]:
    for listed in set_list.act:
        wordings = patter.every_wording([listed.trick, "show", "aside"], _replacements(set_list, listed))
        yield (
            To.PERFORMER if listed.performer == "human" else To.AUDIENCE,
            [listed.intro, listed.outro, *wordings],
        )


def _naming(key: str, set_list: SetList, index: int) -> Line:
    return line(key, number=index + 1, act=line(f"title.{set_list.act[index].trick}"))


def _prepare(set_list: SetList, reached: int, setup: Setup) -> Script[tuple[int, bool]]:
    """The private questions. Gives the act to start from, and whether there is an assistant."""
    start = (
        reached
        if reached and (yield from agrees("resume", _naming("stage.resume", set_list, reached)))
        else 0
    )
    tricks = [listed.trick for listed in set_list.act[start:]]
    if "riffle" in tricks:
        yield from riffle.known_order(setup.memory.order, setup.memory.shuffled, classic=True)
    if "five-cards" in tricks and not (yield from five_cards.assistant(setup.memory.convention)):
        yield line("stage.no-assistant")
        return start, False
    return start, True


def _interval(prompt: Line, _: Setup) -> Script[bool]:
    return bool((yield Ask("paused", Wanted(Kind.PAUSED), prompt)))


def _perform(listed: ListedAct, setup: Setup) -> Script[Any]:
    # The easy code, once taught, is the only one that the assistant knows.
    convention = (
        setup.memory.convention if setup.memory.taught else listed.convention or setup.memory.convention
    )
    memory = replace(setup.memory, shuffle=listed.shuffle or setup.memory.shuffle, convention=convention)
    if listed.intro and not setup.afresh:
        yield line("stage.text", text=listed.intro)
    yield from SCRIPTS[listed.trick](
        replace(setup, memory=memory, prepared=True, whispered=listed.performer == "human")
    )
    if listed.outro:
        yield line("stage.text", text=listed.outro)


def programme(set_list: SetList, reached: int, rng: Random, classic: bool) -> Programme:
    def private(part: Act, number: int | None = None) -> Act:
        return replace(part, private=True, replacements=set_list.patter, number=number)

    prepared = yield private(act("preparation", partial(_prepare, set_list, reached), rng))
    start, has_assistant = prepared or (0, True)
    key = "stage.doors"
    for index, listed in list(enumerate(set_list.act))[start:]:
        if listed.trick == "five-cards" and not has_assistant:
            continue
        interval = act("interval", partial(_interval, _naming(key, set_list, index)), rng)
        if (yield private(interval, index)):  # skipping the interval skips its act
            is_classic = classic and listed.shuffle != "deal" if listed.classic is None else listed.classic
            trick = act(listed.trick, partial(_perform, listed), rng, is_classic)
            whispered = listed.performer == "human"
            yield replace(
                trick, private=whispered, replacements=_replacements(set_list, listed), number=index
            )
        key = "stage.next-act"
