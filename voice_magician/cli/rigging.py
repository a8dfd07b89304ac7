"""Puts a show together from the options."""

import argparse
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from voice_magician.cli import choosing, keyboard, offering, terminal
from voice_magician.cli.main import complain
from voice_magician.cli.opening import GREETING, Opening
from voice_magician.cli.transcript import Transcript, print_json
from voice_magician.devices.finding import find
from voice_magician.devices.portaudio import NoDevice
from voice_magician.dialogue.events import Cue, Remember, Say, To
from voice_magician.dialogue.machine import Dialogue
from voice_magician.dialogue.patter import Patter
from voice_magician.dialogue.script import Memory, Programme
from voice_magician.errors import BadInput
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.microphone import Microphone
from voice_magician.language import tables
from voice_magician.native import WillNotLoad
from voice_magician.show.inbox import Inbox
from voice_magician.show.keeping import Keeper
from voice_magician.show.listening import Gate, Listener
from voice_magician.show.loop import Show
from voice_magician.show.speech import Speech
from voice_magician.speaking.loudspeaker import Outlet
from voice_magician.storage.stored import SETTINGS
from voice_magician.tricks.programme import DEFAULT_NAME, book


def build_show(opening: Opening, outlets: dict[To, Outlet], keeper: Keeper, person: str = "You") -> Show:
    options = opening.options
    tables.vocabulary()  # a broken grammar is refused now, not in the middle of a trick
    echoes_typing = terminal.is_there() and person == "You"
    reader = print_json if options.json else Transcript(options.screen_reader, echoes_typing, person)
    show = Show(Speech(opening.voice, outlets, opening.speaks), keeper, Inbox(), [reader])
    if options.json:
        show.on_trouble = complain
    keyboard.end_when_output_closes()
    return show


def on_the_speaker(opening: Opening) -> dict[To, Outlet]:
    """Away from a stage, the one who asks for a secret hears it on the one loudspeaker."""
    return dict.fromkeys(To, opening.speaker) if opening.speaker else {}


def report_troubles(show: Show, opening: Opening) -> None:
    while opening.troubles:
        show.report(opening.troubles.pop(0))


def give_ears(show: Show, opening: Opening, gate: Gate | None = None, name: str = "") -> bool:
    """False if a microphone was wanted and there is none."""
    options = opening.options
    live = options.input == "mic"
    by_key = options.push_to_talk or (live and options.screen_reader and not options.headset)
    gate = Gate.KEY if by_key else gate or Gate.OPEN
    if options.input == "keys":
        return True
    try:
        if live:
            find("input", options.mic)  # before anything is downloaded for it
        ears = Ears(choosing.recognizer(options, show.report))
        if lacked := [word for word in name.split() if gate is Gate.NAME and ears.recognizer.lacks(word)]:
            raise BadInput(f"The speech model does not know the word {lacked[0]!r}, so choose another name.")
        microphone = opening.open_device("mic", partial(Microphone, deliver=show.inbox.put)) if live else None
    except (NoDevice, choosing.NoRecognizer, WillNotLoad) as error:
        if not live:
            raise
        opening.note_trouble(error, "Until then, type your answers.")
        return not isinstance(error, NoDevice)
    finally:
        report_troubles(show, opening)
    show.listener = Listener(ears, microphone, gate, name)
    show.lines_name_files, show.headset = not live, options.headset
    if by_key and live:
        show.announce("Press the space bar each time you want to speak.")
    return True


def recall(show: Show, opening: Opening) -> Memory:
    options, keeper = opening.options, show.keeper
    for name, value in opening.choices_to_keep().items():
        keeper.note(Remember(name, value))
    settings, packet = keeper.read(SETTINGS), keeper.read_packet()
    for trouble in keeper.take_troubles():
        show.report(trouble)
    return Memory(
        order=tuple(packet["order"]) if "order" in packet else None,
        shuffled=packet.get("shuffled", False),
        convention=options.convention or ("acm" if options.classic else settings.get("convention", "acm")),
        shuffle=options.shuffle,
        rate=opening.voice.rate,
        volume=opening.voice.volume,
    )


def chance(options: argparse.Namespace) -> random.Random:
    return random.Random(options.seed)


def patter(rng: random.Random, name: str = DEFAULT_NAME) -> Patter:
    return Patter(book(), rng.getrandbits(32), name)


def perform(
    opening: Opening,
    programme: Callable[[random.Random], Programme],
    without_microphone: Callable[[Opening, Show], None] | None = None,
) -> None:
    show = build_show(opening, on_the_speaker(opening), Keeper())
    with until_interrupted(show):
        show.publish(Say(GREETING))
        show.follow_on()
        keyboard.feed(show.inbox, on_stage=False, closing=opening.closing)
        report_troubles(show, opening)
        if not give_ears(show, opening) and without_microphone:
            without_microphone(opening, show)
        rng = chance(opening.options)
        acts = offering.with_offer(programme(rng), show, opening)
        show.run(Dialogue(acts, patter(rng), recall(show, opening)))


@contextmanager
def until_interrupted(show: Show) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        show.speech.stop()
        with suppress(OSError):
            show.publish(Cue.END)
