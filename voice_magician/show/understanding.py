"""What a show would understand from one recording."""

from typing import Any

from voice_magician.audio.sound import Sound
from voice_magician.dialogue.events import Certainty, plain
from voice_magician.hearing.ears import Ears
from voice_magician.language.meaning import Correction, Kind, Wanted
from voice_magician.language.understand import understand
from voice_magician.show.expecting import hear_recording

KINDS = {
    "cards": Wanted(Kind.CARDS),
    "ranks": Wanted(Kind.RANKS),
    "number": Wanted(Kind.NUMBER),
    "yes-no": Wanted(Kind.FISH),
}


def understood(ears: Ears, sound: Sound, kind: str) -> dict[str, Any]:
    spoken = hear_recording(ears, sound, KINDS[kind])
    meaning = understand(spoken.texts[0], KINDS[kind])
    # "No, nine" and "that's all" mean something only in the middle of a list.
    value = None if isinstance(meaning.value, Correction) or meaning.value == () else meaning.value
    sure = value is not None and spoken.certainty is Certainty.SURE
    command = {"command": meaning.command} if meaning.command else {}
    return {"text": spoken.texts[0], "value": plain(value), "sure": sure, **command}
