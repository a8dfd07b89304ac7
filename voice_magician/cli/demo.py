"""A simulated spectator chooses at random, and answers each trick aloud, through the real recognizer."""

import argparse
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from voice_magician.audio.ends import Outlet
from voice_magician.audio.tape import Tape
from voice_magician.cli.main import printable
from voice_magician.cli.options import add_json_option, add_sound_options, add_trick_options, wishes_from
from voice_magician.cli.shows import printed_show
from voice_magician.cli.transcript import print_event
from voice_magician.cli.tricks import check_names
from voice_magician.dialogue.events import To, plain
from voice_magician.dialogue.spectator import Spectator
from voice_magician.errors import MagicianError
from voice_magician.language.tokens import as_name
from voice_magician.repertoire.registry import installed
from voice_magician.show.assembly import on_the_speaker
from voice_magician.show.demonstration import demonstrate
from voice_magician.show.loop import Show
from voice_magician.show.notices import notice
from voice_magician.show.opening import GREETING, Opening

_TRICKS_SHOWN = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "tricks",
        nargs="*",
        default=[],
        type=as_name,
        metavar="TRICK",
        help="any of those below (default: the first four)",
    )
    add("--out", type=Path, metavar="FILE.wav", help="record the show, in place of playing it")
    add_json_option(parser)
    add_trick_options(parser)
    add_sound_options(parser)


def _play(opening: Opening, outlets: dict[To, Outlet], introduction: str, names: Sequence[str] = ()) -> None:
    def own_up(trick: str, spectator: Spectator) -> None:
        if opening.wishes.json:
            print_event({"event": "secret", "trick": trick, "value": plain(spectator.secret)})
        else:
            print(printable(f"(The spectator's secret: {spectator.own_up()}.)"), flush=True)

    show = printed_show(opening, outlets, simulated=True)
    show.announce(introduction)
    demonstrate(show, opening.wishes, names or list(installed().tricks)[:_TRICKS_SHOWN], own_up)


def in_place_of_a_microphone(opening: Opening, show: Show) -> None:
    show.announce(notice("demonstration-first"))
    try:
        _play(opening, {}, notice("simulated"))
    except MagicianError as error:
        show.report(str(error))
    show.announce(notice("your-turn"))


def run(options: argparse.Namespace) -> int:
    check_names(options.tricks)
    with ExitStack() as stack:
        opening = Opening(wishes_from(options), stack)
        if options.out is None:
            opening.greet(aloud=False)
            outlets = on_the_speaker(opening)
        else:
            opening.speaks = True
            opening.try_voice(Tape.rate)
            outlets = dict.fromkeys(To, stack.enter_context(closing(Tape(options.out))))
        _play(opening, outlets, notice("demonstration", greeting=GREETING), options.tricks)
    return 0
