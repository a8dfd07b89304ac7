"""A simulated spectator chooses at random, and answers all four tricks aloud, through the real recognizer."""

import argparse
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from voice_magician.cli import choosing, rigging
from voice_magician.cli.opening import GREETING, Opening
from voice_magician.cli.options import (
    TRICKS,
    add_json_option,
    add_sound_options,
    add_trick_options,
    check_trick_options,
)
from voice_magician.cli.transcript import print_event
from voice_magician.dialogue.events import To
from voice_magician.dialogue.machine import Dialogue
from voice_magician.dialogue.script import Memory
from voice_magician.errors import MagicianError
from voice_magician.hearing.ears import Ears
from voice_magician.language import wording
from voice_magician.show.keeping import Keeper
from voice_magician.show.listening import Listener
from voice_magician.show.loop import Show
from voice_magician.show.speaking_spectator import SpeakingSpectator
from voice_magician.speaking.loudspeaker import Outlet
from voice_magician.speaking.tape import Tape
from voice_magician.tricks import programme
from voice_magician.tricks.spectator import Spectator


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="FILE.wav", help="record the show, in place of playing it"
    )
    add_json_option(parser)
    add_trick_options(parser)
    add_sound_options(parser)


def _own_up(trick: str, secret: Any, as_json: bool) -> None:
    if as_json:
        print_event({"event": "secret", "trick": trick, "value": secret})
    else:
        named = (
            wording.name(secret)
            if trick == "riffle"
            else wording.listed(secret)
            if trick == "dice"
            else secret
        )
        print(f"(The spectator's secret: {named}.)", flush=True)


def _play(opening: Opening, outlets: dict[To, Outlet], introduction: str) -> None:
    options = opening.options
    show = rigging.build_show(opening, outlets, Keeper(stores=False), person="Spectator")
    show.announce(introduction)
    rigging.report_troubles(show, opening)
    recognizer = choosing.recognizer(options, show.report)
    show.listener = Listener(Ears(recognizer), None)
    rng = rigging.chance(options)
    spectator = Spectator(Random(rng.random()), cards_a_breath=5, either_end=not options.classic)
    memory = Memory(convention=options.convention or "acm", shuffle=options.shuffle)
    own_up = partial(_own_up, as_json=options.json)
    with closing(SpeakingSpectator(show, spectator, own_up, recognizer.name)) as speaking:
        show.readers.append(speaking)
        show.run(Dialogue(programme.tricks(TRICKS, rng, options.classic), rigging.patter(rng), memory))


def in_place_of_a_microphone(opening: Opening, show: Show) -> None:
    show.announce("First, here is a demonstration. Your own turn comes after it.")
    try:
        _play(opening, {}, "The spectator is simulated.")
    except MagicianError as error:
        show.report(str(error))
    show.announce("Now it is your turn. Type your answers, or quit to leave.")


def run(options: argparse.Namespace) -> int:
    check_trick_options(options)
    with ExitStack() as stack:
        opening = Opening(options, stack)
        if options.out is None:
            opening.greet(aloud=False)
            outlets = rigging.on_the_speaker(opening)
        else:
            opening.speaks = True
            opening.try_voice(Tape.rate)
            outlets = dict.fromkeys(To, stack.enter_context(closing(Tape(options.out))))
        _play(opening, outlets, f"{GREETING} This is a demonstration, with a simulated spectator.")
    return 0
