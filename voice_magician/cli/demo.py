"""A simulated spectator chooses at random, and answers all four tricks aloud, through the real recognizer."""

import argparse
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import numpy as np
import soxr

from voice_magician.cli import fetching, rigging
from voice_magician.cli.opening import GREETING, Opening
from voice_magician.cli.options import (
    TRICKS,
    add_json_option,
    add_sound_options,
    add_trick_options,
    check_trick_options,
)
from voice_magician.cli.transcript import print_event
from voice_magician.dialogue.events import Asked, Heard, Output, Revealed, To, published
from voice_magician.dialogue.machine import Dialogue
from voice_magician.dialogue.script import Memory
from voice_magician.errors import BadInput, MagicianError
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.recordings import as_from_a_microphone
from voice_magician.hearing.sound import as_pcm
from voice_magician.language import wording
from voice_magician.show.inbox import Recording
from voice_magician.show.keeping import Keeper
from voice_magician.show.listening import Listener
from voice_magician.show.loop import Show
from voice_magician.speaking.loudspeaker import Outlet, Tape
from voice_magician.speaking.synthesiser import Synthesiser
from voice_magician.tricks import programme
from voice_magician.tricks.spectator import Spectator

# Like a person, the spectator says it differently when it has to say it again.
# The stand-by follows only espeak's Klatt voices, and Vosk prefers the others.
_MANNERS = (("en-us+f3", 140), ("en-us+m3", 130), ("en-us", 125))
_MANNERS_FOR_THE_STAND_BY = (("en-us+klatt", 150), ("en-us+klatt4", 140), ("en-us+klatt2", 130))
_MOST_TRIES = 12
_PAUSE_SECONDS = 0.4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, metavar="FILE.wav", help="record the show, in place of playing it"
    )
    add_json_option(parser)
    add_trick_options(parser)
    add_sound_options(parser)


class SpeakingSpectator:
    """A reader of events that answers each question with a recording."""

    def __init__(
        self, show: Show, rng: Random, options: argparse.Namespace, stack: ExitStack, stand_by: bool
    ) -> None:
        self._manners = _MANNERS_FOR_THE_STAND_BY if stand_by else _MANNERS
        self._show, self._json, self._stack = show, options.json, stack
        self._spectator = Spectator(rng, cards_a_breath=5, either_end=not options.classic)
        self._voices: dict[str, Synthesiser] = {}
        self._said: list[str] = []

    def __call__(self, event: Output) -> None:
        if isinstance(event, Heard) and event.value is True:
            self._said = [words for words in self._said if words != "yes"]
        elif isinstance(event, Revealed):
            self._said.clear()
            self._own_up(event)
        elif isinstance(event, Asked):
            if event.actions:
                self._said.clear()
            words = self._spectator.reply(published(event) or {})
            tries = self._said.count(words)
            if tries >= _MOST_TRIES:
                raise MagicianError(f"The recognizer could not make out the simulated spectator's {words!r}.")
            self._said.append(words)
            self._show.inbox.put(self._spoken(words, tries))

    def _spoken(self, words: str, tries: int) -> Recording:
        voice, rate = self._manners[tries % len(self._manners)]
        if voice not in self._voices:
            self._voices[voice] = self._stack.enter_context(
                closing(Synthesiser(voice if sys.platform == "linux" else None))
            )
        samples, sample_rate = self._voices[voice].render(words, rate - 10 * (tries // len(self._manners)))
        samples = np.pad(samples * 0.7, round(_PAUSE_SECONDS * sample_rate))
        if outlet := self._show.speech.outlets.get(To.AUDIENCE):
            outlet.play(as_pcm(soxr.resample(samples, sample_rate, outlet.rate)))
            time.sleep(max(0, outlet.silent_from - time.monotonic()))
        return Recording(as_from_a_microphone(samples, sample_rate))

    def _own_up(self, reveal: Revealed) -> None:
        secret = self._spectator.secret
        if self._json:
            print_event({"event": "secret", "trick": reveal.trick, "value": secret})
        else:
            named = (
                wording.name(secret)
                if reveal.trick == "riffle"
                else wording.listed(secret)
                if reveal.trick == "dice"
                else secret
            )
            print(f"(The spectator's secret: {named}.)", flush=True)


def _play(opening: Opening, outlets: dict[To, Outlet], stack: ExitStack) -> None:
    options = opening.options
    show = rigging.build_show(opening, outlets, Keeper(stores=False), person="Spectator")
    rigging.report_troubles(show, opening)
    show.announce(f"{GREETING} This is a demonstration, with a simulated spectator.")
    recognizer = fetching.recognizer(options, show.report)
    show.listener = Listener(Ears(recognizer), None)
    rng = rigging.chance(options)
    show.readers.append(SpeakingSpectator(show, Random(rng.random()), options, stack, not recognizer.judges))
    memory = Memory(convention=options.convention or "acm", shuffle=options.shuffle)
    show.run(Dialogue(programme.tricks(TRICKS, rng, options.classic), rigging.patter(rng), memory))


def in_place_of_a_microphone(opening: Opening, show: Show) -> None:
    show.announce("First, here is a demonstration. Your own turn comes after it.")
    try:
        with ExitStack() as stack:
            _play(opening, {}, stack)
    except MagicianError as error:
        show.report(str(error))
    show.announce("Now it is your turn. Type your answers, or quit to leave.")


def run(options: argparse.Namespace) -> int:
    check_trick_options(options)
    with ExitStack() as stack:
        opening = Opening(options, stack)
        if options.out is None:
            opening.greet(aloud=False)
            _play(opening, rigging.on_the_speaker(opening), stack)
            return 0
        opening.speaks = True
        opening.try_voice(Tape.rate)
        try:
            tape = stack.enter_context(closing(Tape(stack.enter_context(options.out.open("wb")))))
        except OSError as error:
            raise BadInput(f"{options.out} cannot be written: {error.strerror}.") from error
        _play(opening, dict.fromkeys(To, tape), stack)
    return 0
