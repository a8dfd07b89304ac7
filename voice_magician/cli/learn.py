"""Explains a trick in small steps, and drills the five-card code."""

import argparse

from voice_magician.cli.options import TRICKS, add_show_options
from voice_magician.cli.performing import greeted
from voice_magician.language.tokens import as_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trick", type=as_name, choices=TRICKS, metavar="TRICK", help=", ".join(TRICKS))
    add_show_options(parser)


def run(options: argparse.Namespace) -> int:
    with greeted(options) as opening:
        from voice_magician.cli import rigging
        from voice_magician.tricks import programme

        rigging.perform(opening, lambda rng: programme.lesson(options.trick, rng))
    return 0
