"""Prints what a show would understand from each recording, as a line of JSON."""

import argparse
import json
from pathlib import Path

from voice_magician.audio.recordings import FORMATS, read_recording
from voice_magician.cli.main import complain
from voice_magician.cli.options import add_model_options, wishes_from
from voice_magician.errors import BadInput
from voice_magician.hearing.ears import Ears
from voice_magician.language.tokens import as_name
from voice_magician.show import choosing
from voice_magician.show.understanding import KINDS, understood


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", type=as_name, choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("files", nargs="+", metavar="FILE", help=FORMATS)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    ears, status = Ears(choosing.recognizer(wishes_from(options), complain)), 0
    for name in options.files:
        try:
            result = understood(ears, read_recording(Path(name)), options.kind)
        except BadInput as error:
            complain(f"{name}: {error}")
            result, status = {"text": "", "value": None, "sure": False, "error": str(error)}, error.status
        print(json.dumps({"file": name, **result}), flush=True)
    return status
