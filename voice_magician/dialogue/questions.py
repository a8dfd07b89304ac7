"""The questions that scripts share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from voice_magician.dialogue.patter import Line, line
from voice_magician.dialogue.script import Ask, Script
from voice_magician.language import wording
from voice_magician.language.meaning import Correction, Kind, Wanted
from voice_magician.magic.cards import Card


def ready(name: str, prompt: Line, options: tuple[str, ...] = ()) -> Ask:
    return Ask(name, Wanted(Kind.READY, options=options), prompt)


def do(key: str, action: str, options: tuple[str, ...] = (), **fields: Any) -> Ask:
    """Orders a deed, once. The line `key` orders it, and `key-reminder` recalls it."""
    question = ready(action.split()[0], line(key, **fields), options)
    return replace(question, reminder=line(f"{key}-reminder", **fields), actions=(action,))


def choice(name: str, prompt: Line, options: Sequence[str], reminder: Line | None = None) -> Ask:
    return Ask(name, Wanted(Kind.CHOICE, options=tuple(options)), prompt, {"options": options}, reminder)


def agrees(name: str, prompt: Line) -> Script[bool]:
    return bool((yield choice(name, prompt, ("yes", "no"))) == "yes")


def number(name: str, prompt: Line, low: int, high: int) -> Ask:
    def out_of_range(value: int) -> Line | None:
        return None if low <= value <= high else line("aside.range", value=value, low=low, high=high)

    wanted = Wanted(Kind.NUMBER, largest=high)
    return Ask(name, wanted, prompt, {"min": low, "max": high}, fault_in=out_of_range)


def verdict(value: Any, about: Wanted | None = None) -> Script[bool]:
    answer = yield Ask("verdict", Wanted(Kind.VERDICT, about=about), line("show.verdict"), {"value": value})
    return answer is True


def confirm(name: str, value: Any, prompt: Line, about: Wanted | None = None, **details: Any) -> Ask:
    return Ask(name, Wanted(Kind.CONFIRM, about=about), prompt, {"value": value, **details})


def say_back(question: Ask, value: Any, wording_of: Callable[[Any], Line]) -> Script[Any]:
    """Says an answer back until it is agreed to, taking corrections on the way."""
    question = replace(question, said_back=True, prompt=question.reminder or question.prompt)
    while True:
        check = confirm(question.name, value, wording_of(value), question.wanted)
        answer = yield replace(check, fault_in=question.fault_in, expects=question.expects, said_back=True)
        if answer is True:
            return value
        value = answer.value if isinstance(answer, Correction) else (yield question)


def agreed(question: Ask, wording_of: Callable[[Any], Line]) -> Script[Any]:
    """Asks for something that cannot be checked, and says it back."""
    value = yield replace(question, said_back=True)
    return (yield from say_back(question, value, wording_of))


def spoken_form(value: Any, kind: Kind) -> str:
    if isinstance(value, Card) or (kind is Kind.RANKS and isinstance(value, int)):
        return wording.name(value)
    if isinstance(value, tuple):
        return wording.names(value) if value else "that's all"
    if isinstance(value, bool):
        return "ready" if kind is Kind.READY else "yes" if value else "no"
    return str(value)
