"""What the commands that perform share: greet first, and load everything else meanwhile."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from voice_magician.cli.options import wishes_from
from voice_magician.show.opening import Opening


@contextmanager
def greeted(options: argparse.Namespace, aloud: bool = True) -> Iterator[Opening]:
    with ExitStack() as closing:
        opening = Opening(wishes_from(options), closing)
        opening.greet(aloud)
        yield opening
