"""Stores what the dialogue wants remembered. A failure is told once, and the show goes on."""

from typing import Any

from voice_magician.dialogue.events import Remember
from voice_magician.errors import MagicianError
from voice_magician.storage.documents import Document
from voice_magician.storage.stored import PACKET, SETTINGS

_HOMES = {"order": PACKET, "shuffled": PACKET}


class Keeper:
    def __init__(self, stores: bool = True) -> None:
        self._stores = stores
        self._unwritten: dict[Document, dict[str, Any]] = {}
        self._told: set[str] = set()
        self._troubles: list[str] = []

    def read(self, document: Document) -> dict[str, Any]:
        try:
            return document.read()
        except MagicianError as error:
            self._tell(error)
            return {}

    def note(self, change: Remember) -> None:
        if change.lasting and self._stores:
            self._unwritten.setdefault(_HOMES.get(change.name, SETTINGS), {})[change.name] = change.value

    def write(self) -> None:
        """All the changes to one file go in together."""
        while self._unwritten:
            self.store(*self._unwritten.popitem())

    def store(self, document: Document, changes: dict[str, Any]) -> None:
        try:
            document.update(changes)
        except MagicianError as error:
            self._tell(error)

    def _tell(self, error: MagicianError) -> None:
        if str(error) not in self._told:
            self._told.add(str(error))
            self._troubles.append(str(error))

    def take_troubles(self) -> list[str]:
        troubles, self._troubles = self._troubles, []
        return troubles
