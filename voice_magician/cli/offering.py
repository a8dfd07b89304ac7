"""espeak is robotic. Where it is the only voice, a person is offered a natural one, once."""

import sys
from importlib.util import find_spec

from voice_magician.cli import fetching, terminal
from voice_magician.cli.opening import Opening
from voice_magician.dialogue.events import Cue, Output, Remember
from voice_magician.dialogue.script import Programme
from voice_magician.errors import MagicianError
from voice_magician.show.loop import Show
from voice_magician.storage import models
from voice_magician.storage.stored import SETTINGS
from voice_magician.tricks.programme import after_offering_a_voice

_OFFERED = "natural_voice_offered"


def _is_due(opening: Opening) -> bool:
    options = opening.options
    is_a_person = terminal.is_there() and not options.json and options.input != "files"
    hears_espeak = opening.speaks and opening.speaker and sys.platform not in ("win32", "darwin")
    has_decided = options.voice or "voice" in opening.settings or opening.settings.get(_OFFERED)
    return bool(
        is_a_person and hears_espeak and not has_decided and not options.offline and find_spec("piper")
    )


def with_offer(acts: Programme, show: Show, opening: Opening) -> Programme:
    if not _is_due(opening):
        return acts
    try:
        SETTINGS.update({_OFFERED: True})
    except MagicianError:  # it would be offered every time, and the voice could not be kept
        return acts
    model = next(model for model in models.catalogue().values() if model.kind == "voice")

    def fetch_when_wanted(event: Output) -> None:
        if event is not Cue.NATURAL_VOICE:
            return
        try:
            path = str(fetching.natural_voice(model.name, opening.options))
            opening.voice.change_to(path)
            opening.voice.synthesiser.voices()  # so that a voice that cannot speak is not kept
        except MagicianError as error:
            opening.voice.change_to(None)
            show.report(f"{error} I will keep this voice. To try again, start me with --voice {model.name}.")
        else:
            show.keeper.note(Remember("voice", path))
            show.keeper.write()
            show.announce("There. This is my new voice, and I will keep it.")

    show.readers.append(fetch_when_wanted)
    return after_offering_a_voice(acts, model.bytes // 10**6)
