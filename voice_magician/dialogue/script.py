"""What a script may yield, and the act that holds one."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

from voice_magician.dialogue.events import Cue, Remember, SaveSquare, Scene
from voice_magician.dialogue.patter import Book, Line
from voice_magician.language.meaning import Wanted


def _anything(_: Any) -> bool:
    return True


def _no_fault(_: Any) -> Line | None:
    return None


@dataclass(frozen=True)
class Ask:
    """A question. One that wants a list is sent one card at a time, however they were said."""

    name: str
    wanted: Wanted
    prompt: Line | None
    details: Mapping[str, Any] = field(default_factory=dict)  # the public fields of its `ask` event
    reminder: Line | None = None  # said in place of the prompt, every time after the first
    status: Line | None = None
    actions: tuple[str, ...] = ()  # deeds, which cannot be undone
    fault_in: Callable[[Any], Line | None] = _no_fault  # why an answer is refused
    expects: Callable[[Any], bool] = _anything  # chooses among doubtful hearings
    said_back: bool = False  # the script will say the answer back, so a doubtful one needs no other check
    so_far: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Reveal:
    """A beat of silence, then the lines."""

    trick: str
    value: Any
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Secret:
    """What "show me how" says from now on."""

    lines: tuple[Line, ...]


class Clock(Enum):
    """Yielding it gives the time of the last answer, in seconds."""

    NOW = auto()


Step = Line | Ask | Reveal | Secret | Scene | Remember | SaveSquare | Cue | Clock
Result = TypeVar("Result")
Script = Generator[Step, Any, Result]


@dataclass(frozen=True)
class Memory:
    """What one act leaves for the next."""

    order: tuple[int, ...] | None = None
    shuffled: bool = False  # the packet has been mixed since its order was noted
    convention: str = "acm"
    taught: bool = False  # the assistant has just learnt the easy code
    shuffle: str = "riffle"
    rate: int = 175
    volume: int = 80


@dataclass(frozen=True)
class Act:
    """`script` takes the memory, and whether deeds were ordered before the act started over."""

    name: str
    script: Callable[[Memory, bool], Script[Any]]
    private: bool = False  # all of it is for the performer alone
    replacements: Book = field(default_factory=dict)
    number: int | None = None


# Is sent the result of each act.
Programme = Generator[Act, Any, None]
