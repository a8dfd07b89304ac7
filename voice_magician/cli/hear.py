"""Prints what a show would understand from each recording, as a line of JSON."""

import argparse
import json
from pathlib import Path
from typing import Any

from voice_magician.cli import choosing
from voice_magician.cli.main import complain
from voice_magician.cli.options import add_model_options
from voice_magician.dialogue.events import Certainty, plain
from voice_magician.errors import BadInput
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.recordings import FORMATS, read_recording
from voice_magician.hearing.sound import Sound
from voice_magician.language.meaning import Correction, Kind, Wanted
from voice_magician.language.tokens import as_name
from voice_magician.language.understand import understand
from voice_magician.show.questions import hear_recording

KINDS = {
    "cards": Wanted(Kind.CARDS),
    "ranks": Wanted(Kind.RANKS),
    "number": Wanted(Kind.NUMBER),
    "yes-no": Wanted(Kind.FISH),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", type=as_name, choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("files", nargs="+", metavar="FILE", help=FORMATS)
    add_model_options(parser)


def understood(ears: Ears, sound: Sound, kind: str) -> dict[str, Any]:
    spoken = hear_recording(ears, sound, KINDS[kind])
    meaning = understand(spoken.texts[0], KINDS[kind])
    # "No, nine" and "that's all" mean something only in the middle of a list.
    value = None if isinstance(meaning.value, Correction) or meaning.value == () else meaning.value
    sure = value is not None and spoken.certainty is Certainty.SURE
    command = {"command": meaning.command} if meaning.command else {}
    return {"text": spoken.texts[0], "value": plain(value), "sure": sure, **command}


def run(options: argparse.Namespace) -> int:
    ears, status = Ears(choosing.recognizer(options, complain)), 0
    for name in options.files:
        try:
            result = understood(ears, read_recording(Path(name)), options.kind)
        except BadInput as error:
            complain(f"{name}: {error}")
            result, status = {"text": "", "value": None, "sure": False, "error": str(error)}, error.status
        print(json.dumps({"file": name, **result}), flush=True)
    return status
