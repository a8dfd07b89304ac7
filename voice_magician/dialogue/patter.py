"""The magician's lines: several wordings for each key, kept as data."""

import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

Book = Mapping[str, Sequence[str]]

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Line(NamedTuple):
    key: str
    fields: Mapping[str, Any]


def line(key: str, /, **fields: Any) -> Line:
    return Line(key, fields)


def read_book(paths: Iterable[Path]) -> Book:
    """Every line of these files, by "table.key"."""
    return {
        f"{table}.{key}": [wordings] if isinstance(wordings, str) else wordings
        for path in paths
        for table, lines in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for key, wordings in lines.items()
    }


class Patter:
    """Takes each line's wordings in turn, so the next one is known early enough to be rendered."""

    def __init__(self, book: Book, seed: int, name: str) -> None:
        self._book = book
        self._seed = seed
        self._name = name
        self._uses: Counter[str] = Counter()

    def _next_wording(self, key: str, replacements: Book) -> str:
        wordings = replacements.get(key) or self._book[key]
        start = zlib.crc32(f"{self._seed} {key}".encode())
        return wordings[(start + self._uses[key]) % len(wordings)]

    def _filled(self, wording: str, fields: Mapping[str, Any]) -> str:
        # One pass, and no str.format: braces in a user's text stay text.
        values = {"name": self._name, **fields}
        return PLACEHOLDER.sub(lambda slot: str(values.get(slot[1], slot[0])), wording)

    def word(self, line: Line, replacements: Book) -> str:
        wording = self._next_wording(line.key, replacements)
        self._uses[line.key] += 1
        fields = {
            name: self.word(value, replacements) if isinstance(value, Line) else value
            for name, value in line.fields.items()
        }
        return self._filled(wording, fields)

    def every_wording(self, tables: Sequence[str], replacements: Book) -> list[str]:
        keys = [key for key in self._book if key.partition(".")[0] in tables]
        return [
            self._filled(wording, {}) for key in keys for wording in replacements.get(key) or self._book[key]
        ]

    def upcoming(self, tables: Sequence[str], replacements: Book) -> list[str]:
        """The next wording of each line in these tables, its placeholders still open."""
        keys = [key for table in tables for key in self._book if key.startswith(f"{table}.")]
        return [self._filled(self._next_wording(key, replacements), {}) for key in keys]
