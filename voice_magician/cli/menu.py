"""An offline magician. With no command it offers its tricks aloud, and performs until you quit."""

import argparse

from voice_magician.cli.greeting import greeted
from voice_magician.cli.options import add_show_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_show_options(parser)


def run(options: argparse.Namespace) -> int:
    with greeted(options) as opening:
        from voice_magician.cli import demo, shows
        from voice_magician.repertoire import menu

        # A program that reads events must not take the demo's questions for its own.
        instead = None if options.json else demo.in_place_of_a_microphone
        shows.play(opening, lambda repertoire, rng: menu.menu(repertoire, rng, options.classic), instead)
    return 0
