"""A trick's words.toml: its lines, and other ways to say its options."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from voice_magician.dialogue.patter import Book, as_book
from voice_magician.errors import MagicianError
from voice_magician.language.tables import Words, checked_words
from voice_magician.resources import PACKAGE

Ways = tuple[tuple[str, Words], ...]


class TrickWords(NamedTuple):
    book: Book
    ways: Ways


def _tables(path: Path) -> dict[str, Any]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise MagicianError(f"{path} cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise MagicianError(f"{path} is not valid TOML in UTF-8: {error}") from error
    for table, lines in tables.items():
        if not isinstance(lines, Mapping):
            raise MagicianError(f"{path}: {table} must stand in a [table]")
        for key, given in lines.items():
            texts = given if isinstance(given, list) else [given]
            if not texts or not all(isinstance(text, str) for text in texts):
                raise MagicianError(f"{path}: {table}.{key} must be a text, or a list of them")
    return tables


def read_words(folder: Path) -> TrickWords:
    path = folder / "words.toml"
    book = as_book(_tables(path))
    choices = {key: phrases for key, phrases in book.items() if key.startswith("choices.")}
    ways = tuple(
        (key.removeprefix("choices."), checked_words(phrase, f"{path}, {key}"))
        for key, phrases in choices.items()
        for phrase in phrases
    )
    return TrickWords({key: wordings for key, wordings in book.items() if key not in choices}, ways)


@cache
def shared_book() -> Book:
    """The lines that belong to no trick."""
    books = (as_book(_tables(path)) for path in sorted(PACKAGE.glob("*/patter.toml")))
    return {key: wordings for book in books for key, wordings in book.items()}
