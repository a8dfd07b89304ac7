"""Stores what the dialogue wants remembered. A failure is told once, and the show goes on."""

from contextlib import suppress
from typing import Any

from voice_magician.dialogue.events import Remember
from voice_magician.dialogue.guests import GUESTS
from voice_magician.dialogue.trick import Trick
from voice_magician.errors import MagicianError, Troubles
from voice_magician.repertoire.registry import Repertoire
from voice_magician.storage.documents import Document
from voice_magician.storage.stored import GUEST_BOOK, SETTINGS, memory_of


def _home_of(trick: Trick) -> Document:
    return memory_of(trick.name, {each.name: each.is_valid for each in trick.kept})


class Keeper:
    def __init__(self, repertoire: Repertoire, troubles: Troubles, stores: bool = True) -> None:
        self._repertoire, self._troubles, self._stores = repertoire, troubles, stores
        self._remembered: dict[str, dict[str, Any]] = {}  # by trick
        self._unwritten: dict[str, dict[str, Any]] = {}
        self._keeps_guests = False

    def read(self, document: Document) -> dict[str, Any]:
        try:
            return document.read()
        except MagicianError as error:
            self._troubles.note(error)
            return {}

    def recall(self, trick: Trick) -> dict[str, Any]:
        """What it stored. A file that may be older than the truth, or soon will be, is marked as doubtful."""
        document = _home_of(trick)
        whole = (
            self.read(document) if self._stores else {}
        )  # a simulated spectator's cards are not the user's
        stored = {name: value for name, value in whole.items() if name in trick.defaults}
        if stored and trick.if_stale and (document.stale_mark.exists() or not document.can_be_saved()):
            stored.update(trick.if_stale)
        self._remembered[trick.name] = dict(stored)
        return stored

    def recall_guests(self) -> dict[str, Any]:
        """Only a show that has asked for them stores them."""
        self._keeps_guests = True
        return self.read(GUEST_BOOK)

    def forget_guests(self) -> None:
        """Nothing more of them is stored until the program ends."""
        self._keeps_guests = False
        self._unwritten.pop(GUESTS, None)
        GUEST_BOOK.delete()

    def note(self, change: Remember) -> None:
        if change.lasting and self._stores and (change.owner != GUESTS or self._keeps_guests):
            for held in (self._remembered, self._unwritten):
                held.setdefault(change.owner, {})[change.name] = change.value

    def write(self) -> None:
        """All of one trick's changes go in together."""
        while self._unwritten:
            owner, changes = self._unwritten.popitem()
            trick = self._repertoire.tricks.get(owner)
            if trick and trick.if_stale:
                self._bring_up_to_date(trick)
            elif owner == GUESTS:
                self._keeps_guests = self.store(GUEST_BOOK, changes)
            else:
                self.store(_home_of(trick) if trick else SETTINGS, changes)

    def store(self, document: Document, changes: dict[str, Any]) -> bool:
        try:
            document.update(changes)
        except MagicianError as error:
            self._troubles.note(error)
            return False
        return True

    def _bring_up_to_date(self, trick: Trick) -> None:
        """It is written whole, so that one success makes up for any failure before it."""
        document = _home_of(trick)
        is_saved = self.store(document, self._remembered[trick.name])
        if not is_saved and (warning := self._repertoire.books[trick.name].get("help.not-saved")):
            self._troubles.note(warning[0])
        with suppress(OSError):
            document.stale_mark.unlink() if is_saved else document.stale_mark.touch()
