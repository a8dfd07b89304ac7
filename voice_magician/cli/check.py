"""Tests the model, the voice, the loudspeaker and the microphone, and gives a verdict."""

import argparse
import queue
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial

from voice_magician.cli import choosing, fetching
from voice_magician.cli.main import printable
from voice_magician.cli.opening import Opening
from voice_magician.cli.options import add_sound_options
from voice_magician.devices.finding import NOUNS, available
from voice_magician.devices.portaudio import NoDevice
from voice_magician.errors import MagicianError
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.microphone import Captured, Microphone
from voice_magician.hearing.sound import SILENCE
from voice_magician.language import wording
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.language.understand import understand
from voice_magician.show.listening import Listener
from voice_magician.show.loop import ECHO_SECONDS
from voice_magician.speaking.loudspeaker import PREFERRED_RATE, Loudspeaker
from voice_magician.speaking.tones import tone
from voice_magician.storage import models
from voice_magician.storage.stored import SETTINGS

_LISTEN_SECONDS = 8
_METER_DECIBELS = 60
_TOO_QUIET = -45


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sound_options(parser)


class SoundCheck:
    """Each test gives what it found, or raises with the cure."""

    def __init__(self, opening: Opening, write: Callable[[str], None]) -> None:
        self._opening, self._write = opening, write
        self.usable = {"rate", "volume"}  # the settings that were found to name something real
        self.ears: Ears | None = None

    def run(self) -> list[str]:
        """Gives what is wrong, with each cure once."""
        cures: list[str] = []
        tests = {
            "Model": self.model,
            "Voice": self.voice,
            "Loudspeaker": self.loudspeaker,
            "Microphone": self.microphone,
        }
        for name, test in tests.items():
            try:
                self._write(f"{name}: OK. {test()}")
            except MagicianError as error:
                reason = "For the same reason." if error.fault in cures else error.fault
                self._write(f"{name}: FAILED. {reason}")
                cures += filter(None, (error.fault, error.cure))
        return list(dict.fromkeys(cures))

    def speak(self, text: str) -> None:
        speaker, opening = self._opening.speaker, self._opening
        if speaker and "voice" in self.usable and opening.speaks:
            with suppress(MagicianError):
                speaker.play(opening.voice.sound(text, speaker.rate))
        while (
            speaker and time.monotonic() < speaker.silent_from + ECHO_SECONDS and not speaker.has_vanished()
        ):
            time.sleep(0.05)

    def model(self) -> str:
        folder = fetching.installed_model(self._opening.options)
        if folder:
            self.ears = Ears(choosing.load_vosk(folder))
            return f"{folder} loads, and knows every word."
        if not models.has_stand_by():
            raise MagicianError("No speech model is installed.", fetching.HOW_TO_GET_THE_MODEL)
        self.ears = Ears(choosing.load_moonshine())
        return f"The stand-by, Moonshine, loads. {fetching.HOW_TO_GET_THE_MODEL}"

    def voice(self) -> str:
        voice = self._opening.voice
        if self._opening.options.voice == "none":
            return "None is wanted."
        voice.sound("Testing.", PREFERRED_RATE)
        self.usable.add("voice")
        others = [*voice.synthesiser.voices(), *(path.stem for path in models.natural_voices())]
        return f"{voice.synthesiser.voice} speaks. There is: {', '.join(others)}."

    def loudspeaker(self) -> str:
        opening = self._opening
        if opening.options.voice == "none":
            return "None is wanted."
        speaker = opening.speaker = opening.speaker or opening.open_device("speaker", Loudspeaker)
        self.usable.add("speaker")
        speaker.play(tone("turn", speaker.rate, opening.voice.volume))
        self.speak("If you can hear this, the loudspeaker works.")
        if speaker.has_vanished():
            raise MagicianError(
                f"{speaker.name} stopped playing. Plug it in again, or choose another with --speaker."
            )
        return f"{speaker.name} plays at {speaker.rate} Hz."

    def microphone(self) -> str:
        captured: queue.SimpleQueue[Captured] = queue.SimpleQueue()
        microphone = self._opening.open_device("mic", partial(Microphone, deliver=captured.put))
        self.usable.add("mic")
        if self.ears is None:
            return f"{microphone.name} opens. Without a model I cannot try a card on it."
        request = "After the tone, say: queen of hearts."
        self._write(request)
        self.speak(request)
        if speaker := self._opening.speaker:
            speaker.play(tone("turn", speaker.rate, self._opening.voice.volume))
        try:
            return self._hear_a_card(Listener(self.ears, microphone), captured)
        finally:
            microphone.close()

    def _hear_a_card(self, listener: Listener, captured: "queue.SimpleQueue[Captured]") -> str:
        wanted, loudest, cards = Wanted(Kind.CARDS), SILENCE, None
        listener.expect(wanted, afresh=True)
        listener.start()
        deadline = time.monotonic() + _LISTEN_SECONDS
        with fetching.progress_bar("Level", _METER_DECIBELS, self._opening.options.screen_reader) as meter:
            while not isinstance(cards, tuple) and time.monotonic() < deadline:
                with suppress(queue.Empty):
                    sound = captured.get(timeout=0.1)
                    for spoken in listener.hear(sound):
                        cards = understand(spoken.texts[0], wanted).value
                    if sound.time > deadline - _LISTEN_SECONDS:
                        loudest = max(loudest, listener.level)
                meter(min(max(0, listener.level + _METER_DECIBELS), _METER_DECIBELS - 1))
                if listener.has_lost_its_microphone():
                    raise MagicianError(
                        "The microphone stopped. Plug it in again, or choose another with --mic."
                    )
                if fault := listener.new_fault():
                    raise MagicianError(fault)
        level = f"The level reached {loudest:.0f} decibels"
        if isinstance(cards, tuple):
            return f"{level}, and I heard: {wording.names(cards)}."
        advice = (
            "Raise the input level, or come closer"
            if loudest < _TOO_QUIET
            else "Come closer, in a quieter place"
        )
        raise MagicianError(
            f"{level}, but I heard no card. {advice}, or choose another microphone with --mic."
        )

    def give_verdict(self, cures: list[str]) -> None:
        verdict = f"Not ready yet. {' '.join(cures)}" if cures else "All is well. We are ready for magic."
        self._write(f"Verdict: {verdict}")
        self.speak(verdict)


def _write(text: str) -> None:
    print(printable(text), flush=True)


def run(options: argparse.Namespace) -> int:
    with suppress(NoDevice):
        for direction, noun in NOUNS.items():
            names = "; ".join(device.name for device in available(direction))
            _write(f"{noun.capitalize()}s: {names or 'none'}")
    with ExitStack() as closing:
        opening = Opening(options, closing)
        check = SoundCheck(opening, _write)
        cures = check.run()
        try:
            SETTINGS.read()
            if choices := {
                name: value for name, value in opening.choices_to_keep().items() if name in check.usable
            }:
                SETTINGS.update(choices)
                _write(f"Kept: {', '.join(choices)}.")
        except MagicianError as error:
            cures.append(str(error))
        for trouble in opening.troubles:
            _write(f"Note: {trouble}")
        check.give_verdict(cures)
    return 1 if cures else 0
