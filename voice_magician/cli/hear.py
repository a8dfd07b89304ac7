"""Prints what a show would understand from each recording, as a line of JSON."""

import argparse
import json
from pathlib import Path

from voice_magician.audio.recordings import FORMATS, read_recording
from voice_magician.cli.main import complain
from voice_magician.cli.options import add_model_options, wishes_from
from voice_magician.errors import BadInput, Troubles
from voice_magician.hearing.ears import Ears
from voice_magician.language.tokens import as_name
from voice_magician.repertoire.registry import built_in_repertoire
from voice_magician.show import choosing
from voice_magician.show.further import FurtherModels
from voice_magician.show.understanding import KINDS, understood


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", type=as_name, choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("files", nargs="+", metavar="FILE", help=FORMATS)
    add_model_options(parser)


def run(options: argparse.Namespace) -> int:
    ears, status = Ears(choosing.recognizer(wishes_from(options), complain)), 0
    further = FurtherModels(built_in_repertoire(), troubles := Troubles())
    further.lend_to(ears, is_live=False)
    for name in options.files:
        try:
            result = understood(ears, read_recording(Path(name)), options.kind, further.interpreter)
        except BadInput as error:
            complain(f"{name}: {error}")
            result, status = {"text": "", "value": None, "sure": False, "error": str(error)}, error.status
        print(json.dumps({"file": name, **result}), flush=True)
    for trouble in troubles.take():
        complain(trouble)
    return status
