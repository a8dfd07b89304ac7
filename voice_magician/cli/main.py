"""The entry point. It imports only the command that is run, because the greeting must come at once."""

import argparse
import io
import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from voice_magician import __version__
from voice_magician.errors import MagicianError

_CLEARING_UP_SECONDS = 0.7
COMMANDS = {
    "perform": "perform these tricks in order, then end",
    "demo": "watch a simulated spectator play all four tricks",
    "solve": "the mathematics alone",
    "hear": "show what is understood from recordings",
    "check": "test the model, voice, loudspeaker and microphone",
    "models": "list, download and import models",
    "learn": "learn how a trick is done",
    "stage": "run a set list, with an audience page and an operator page",
}


def printable(text: str) -> str:
    """Users' text stays text: no escape sequence reaches the terminal."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def complain(message: str) -> None:
    for line in message.split("\n"):
        print(f"voice-magician: {printable(line)}", file=sys.stderr, flush=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def run(arguments: list[str]) -> int:
    command = arguments[0] if arguments and arguments[0] in COMMANDS else None
    module = import_module(f"voice_magician.cli.{command or 'menu'}")
    listing = "".join(f"\n  {name:9}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog=f"voice-magician {command or ''}".strip(),
        description=module.__doc__,
        epilog=None if command else f"commands, each with its own --help:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if not command:
        parser.add_argument("--version", action="version", version=f"voice-magician {__version__}")
        if arguments and not arguments[0].startswith("-"):
            parser.error(f"{arguments[0]!r} is not a command. There is: {', '.join(COMMANDS)}")
    module.add_arguments(parser)
    try:
        return int(module.run(parser.parse_intermixed_args(arguments[bool(command) :])))
    except MagicianError as error:
        complain(str(error))
        return error.status
    except KeyboardInterrupt:  # a way to quit a show, but any other command is left unfinished
        return 0 if command in (None, "perform", "learn", "stage") else 1


def _interrupt(*_: object) -> None:
    # A second signal must not cut the clearing up short, and clearing up that is stuck must not last.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Timer(_CLEARING_UP_SECONDS, os._exit, [1]).start()
    raise KeyboardInterrupt


def _report_failure(error: BaseException | None) -> None:
    complain(f"unexpected failure: {type(error).__name__}: {error}")


def main() -> NoReturn:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _interrupt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # numpy's pool of threads is never needed, and starting it delays the first word.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The audio callback must not wait long for another thread to give up the interpreter.
    sys.setswitchinterval(0.001)
    # Vosk's destructors raise when their object was only half made.
    sys.unraisablehook = lambda _: None
    threading.excepthook = lambda failure: _report_failure(failure.exc_value)
    status: object = 1
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except SystemExit as request:
        status = request.code
    except BrokenPipeError:
        status = 0
    except KeyboardInterrupt:
        pass
    except Exception as error:  # no traceback reaches a user
        status = 1
        _report_failure(error)
    with suppress(OSError, AttributeError):
        sys.stdout.flush()
    # PortAudio's own exit handler hangs on a device that has gone. All else is closed by now.
    os._exit(status if isinstance(status, int) else 1)
