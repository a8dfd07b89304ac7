"""The three things that are stored. docs/reference.md gives their formats."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from voice_magician.magic.cards import RANKS
from voice_magician.magic.five_cards import CONVENTIONS
from voice_magician.storage.documents import Document

RATE_RANGE = (80, 450)
VOLUME_RANGE = (0, 100)


def _whole_number(low: int, high: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_true_or_false(value: Any) -> bool:
    return type(value) is bool


def _is_order(value: Any) -> bool:
    return isinstance(value, list) and all(map(_whole_number(1, 13), value)) and sorted(value) == list(RANKS)


SETTINGS = Document(
    "settings.json",
    version=1,
    fields={
        "voice": _is_text,
        "rate": _whole_number(*RATE_RANGE),
        "volume": _whole_number(*VOLUME_RANGE),
        "convention": lambda value: value in CONVENTIONS,
        "mic": _is_text,
        "speaker": _is_text,
        "natural_voice_offered": _is_true_or_false,
    },
)
PACKET = Document("packet.json", version=1, fields={"order": _is_order, "shuffled": _is_true_or_false})


def stale_mark() -> Path:
    """It is there while the stored order is older than the cards. Being empty, it fits on a full disk."""
    return PACKET.path.with_suffix(".stale")


def place_in(set_list: Path) -> Document:
    """The act that a set list had reached, from 0. Each list has a file of its own."""
    name = f"places/{zlib.crc32(bytes(set_list.resolve())):08x}.json"
    return Document(name, version=1, fields={"act": _whole_number(0, 999)})
