"""Where two tricks' memory lay before each trick had a file of its own. It stays there, so that it opens."""

from typing import Any

from voice_magician.cards import RANKS
from voice_magician.storage.documents import Document, is_true_or_false, whole_number


def _is_order(value: Any) -> bool:
    return isinstance(value, list) and all(map(whole_number(1, 13), value)) and sorted(value) == list(RANKS)


PACKET = Document("packet.json", version=1, fields={"order": _is_order, "shuffled": is_true_or_false})
IN_THE_SETTINGS = {"convention": lambda value: value in ("acm", "rank-first", "suit-first", "chased", "easy")}
FILES = {"riffle": PACKET.name, "five-cards": "settings.json"}
