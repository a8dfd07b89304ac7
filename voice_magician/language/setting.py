"""All that free words are understood by, besides themselves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from voice_magician.language.meaning import Wanted


class Setting(NamedTuple):
    wanted: Wanted
    name: str = ""  # of the question
    owner: str = ""  # the trick that asks it
    details: Mapping[str, Any] = {}
    so_far: tuple[Any, ...] = ()
