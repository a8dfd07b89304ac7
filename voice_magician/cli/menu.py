"""An offline magician. With no command it offers its tricks aloud, and performs until you quit."""

import argparse

from voice_magician.cli.options import add_show_options
from voice_magician.cli.performing import greeted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_show_options(parser)


def run(options: argparse.Namespace) -> int:
    with greeted(options) as opening:
        from voice_magician.cli import demo, rigging
        from voice_magician.tricks import programme

        # A program that reads events must not take the demo's questions for its own.
        instead = None if options.json else demo.in_place_of_a_microphone
        rigging.perform(opening, lambda rng: programme.menu(rng, options.classic), instead)
    return 0
