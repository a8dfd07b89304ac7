"""What the bare command, `perform` and `learn` share: greet first, and load everything else meanwhile."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from voice_magician.cli.opening import Opening
from voice_magician.cli.options import check_trick_options


@contextmanager
def greeted(options: argparse.Namespace, aloud: bool = True) -> Iterator[Opening]:
    check_trick_options(options)
    with ExitStack() as closing:
        opening = Opening(options, closing)
        opening.greet(aloud)
        yield opening
