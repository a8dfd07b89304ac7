"""Stores what the dialogue wants remembered. A failure is told once, and the show goes on."""

from contextlib import suppress
from typing import Any

from voice_magician.dialogue.events import Remember
from voice_magician.errors import MagicianError
from voice_magician.storage.documents import Document
from voice_magician.storage.stored import PACKET, SETTINGS, stale_mark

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
            self._tell(str(error))
            return {}

    def read_packet(self) -> dict[str, Any]:
        """An order that may be older than the cards counts as shuffled, so that they are read again."""
        packet = self.read(PACKET)
        if "order" in packet and not packet.get("shuffled"):
            packet["shuffled"] = stale_mark().exists() or not PACKET.can_be_saved()
        return packet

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
            self._tell(str(error))
            if document is PACKET:
                self._tell(
                    "So I will not know the packet's order next time. It must be sorted, or read to me."
                )
                with suppress(OSError):
                    stale_mark().touch()
        else:
            if "order" in changes:
                with suppress(OSError):
                    stale_mark().unlink()

    def _tell(self, trouble: str) -> None:
        if trouble not in self._told:
            self._told.add(trouble)
            self._troubles.append(trouble)

    def take_troubles(self) -> list[str]:
        troubles, self._troubles = self._troubles, []
        return troubles
