"""Performs these tricks in order, then ends."""

import argparse

from voice_magician.cli.options import TRICKS, add_show_options, lower_case
from voice_magician.cli.performing import greeted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tricks", nargs="+", type=lower_case, choices=TRICKS, metavar="TRICK", help=", ".join(TRICKS)
    )
    add_show_options(parser)


def run(options: argparse.Namespace) -> int:
    with greeted(options) as opening:
        from voice_magician.cli import rigging
        from voice_magician.tricks import programme

        rigging.perform(opening, lambda rng: programme.tricks(options.tricks, rng, options.classic))
    return 0
