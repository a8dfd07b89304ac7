"""What a show would understand from one recording."""

from typing import Any

from voice_magician.audio.sound import Sound
from voice_magician.dialogue.events import Certainty, plain
from voice_magician.dialogue.hearings import likeliest
from voice_magician.dialogue.script import Question
from voice_magician.hearing.ears import Ears
from voice_magician.language.interpreter import Interpreter
from voice_magician.language.meaning import Correction, Kind, Meaning, Progress, Wanted
from voice_magician.show.expecting import hear_recording

KINDS = {
    "cards": Wanted(Kind.CARDS),
    "ranks": Wanted(Kind.RANKS),
    "number": Wanted(Kind.NUMBER),
    "yes-no": Wanted(Kind.FISH),
}


def understood(ears: Ears, sound: Sound, kind: str, interpreter: Interpreter | None = None) -> dict[str, Any]:
    spoken = hear_recording(ears, sound, KINDS[kind])
    text, meaning, certainty = likeliest(
        spoken, Question(kind, KINDS[kind], None), interpreter or Interpreter()
    )
    if meaning.is_far_fetched:  # nothing is known of the room
        meaning = Meaning(Progress.NOT_FOR_ME)
    # "No, nine" and "that's all" mean something only in the middle of a list.
    value = None if isinstance(meaning.value, Correction) or meaning.value == () else meaning.value
    sure = value is not None and certainty is Certainty.SURE
    command = {"command": meaning.command} if meaning.command else {}
    return {"text": text, "value": plain(value), "sure": sure, **command}
