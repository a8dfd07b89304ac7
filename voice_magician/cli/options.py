"""The options that several commands share."""

import argparse
import os

from voice_magician.errors import BadInput
from voice_magician.language.tokens import as_name
from voice_magician.magic.five_cards import CONVENTIONS
from voice_magician.storage.stored import RATE_RANGE, VOLUME_RANGE

TRICKS = ("riffle", "five-cards", "square", "dice")


def _within(text: str, low: int, high: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9 and low <= int(text) <= high):
        raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
    return int(text)


def rate(text: str) -> int:
    return _within(text, *RATE_RANGE)


def volume(text: str) -> int:
    return _within(text.removesuffix("%"), *VOLUME_RANGE)


def port(text: str) -> int:
    return _within(text, 0, 65535)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    offline = os.environ.get("VOICE_MAGICIAN_OFFLINE", "").casefold() not in ("", "0", "false", "no")
    parser.add_argument(
        "--model",
        metavar="FOLDER",
        default=os.environ.get("VOICE_MAGICIAN_MODEL") or None,
        help="a Vosk model folder",
    )
    parser.add_argument("--offline", action="store_true", default=offline, help="never use the network")


def add_sound_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--voice",
        metavar="NAME",
        help="a voice from `check`, which is then kept; `default`; or `none` for no sound",
    )
    add("--rate", type=rate, metavar="WORDS", help="words a minute, from 80 to 450")
    add("--volume", type=volume, metavar="PERCENT", help="from 0 to 100")
    add("--mic", metavar="NAME", help="part of a microphone's name")
    add("--speaker", metavar="NAME", help="part of a loudspeaker's name")
    add("--keep", action="store_true", help="keep the --mic, --speaker, --rate and --volume given here")
    add(
        "--screen-reader",
        action="store_true",
        help="plain lines, no voice unless --voice is given, and push to talk",
    )
    add_model_options(parser)


def add_trick_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--classic", action="store_true", help="each trick exactly as its source has it")
    add(
        "--shuffle",
        type=as_name,
        choices=("riffle", "deal"),
        default="riffle",
        help="how the packet is mixed",
    )
    add("--convention", type=as_name, choices=CONVENTIONS, help="the five-card code (default: acm)")
    add("--seed", type=int, metavar="N", help="repeatable patter and choices")


def check_trick_options(options: argparse.Namespace) -> None:
    if options.classic and options.shuffle == "deal":
        raise BadInput("--classic riffles, so it cannot go with --shuffle deal.")


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--json", action="store_true", help="events as lines of JSON, in place of the transcript"
    )


def add_show_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--input",
        choices=("mic", "keys", "files"),
        default="mic",
        help="the microphone, typed lines, or lines that name recordings",
    )
    add(
        "--headset",
        action="store_true",
        help="the microphone cannot hear the voice, so speaking may interrupt it",
    )
    add("--push-to-talk", action="store_true", help="listen only after the space bar or Enter")
    add_json_option(parser)
    add_trick_options(parser)
    add_sound_options(parser)
