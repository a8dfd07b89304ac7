"""Standard input as lines of text, however it was saved."""

import io
import sys
from collections.abc import Iterator

from voice_magician.language.tokens import LONGEST_LINE


def read_lines() -> Iterator[str]:
    """An overlong line comes at once, cut just past the limit. The rest of it is skipped."""
    if not isinstance(sys.stdin, io.TextIOWrapper):
        return
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while line := sys.stdin.readline(LONGEST_LINE + 1):
        yield line.removesuffix("\n")
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(2**16)
