"""Finds the recognizer and the natural voices, and downloads them where it may."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from voice_magician.cli.main import complain
from voice_magician.errors import BadInput, MagicianError
from voice_magician.storage import home, models

if TYPE_CHECKING:
    from voice_magician.hearing.recognizer import Recognizer

HOW_TO_GET_THE_MODEL = (
    "To get the speech model, go online and run: voice-magician models download. "
    "Or fetch it elsewhere and run: voice-magician models import FILE."
)


class NoRecognizer(MagicianError):
    """Neither Vosk nor the stand-by can listen."""


@contextmanager
def progress_bar(label: str, total: float, plain: bool) -> Iterator[Callable[[float], None]]:
    """Gives a function that sets the bar. Where nothing may be redrawn, it draws nothing."""
    if plain or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    console = Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
    with Progress(
        label, BarColumn(), TaskProgressColumn(), console=console, redirect_stdout=False
    ) as progress:
        task = progress.add_task(label, total=total)
        yield lambda value: progress.update(task, completed=value)


def download(model: models.Listed, options: argparse.Namespace) -> Path:
    if options.offline:
        raise MagicianError(f"I am offline, so I cannot download {model.name}.")
    plain = getattr(options, "screen_reader", False) or not sys.stderr.isatty()
    arrived = 0
    with progress_bar("Downloading", model.bytes, plain) as show:

        def advance(size: int) -> None:
            nonlocal arrived
            before, arrived = arrived, arrived + size
            show(arrived)
            if plain and 4 * arrived // model.bytes > 4 * before // model.bytes:
                complain(f"downloaded {4 * arrived // model.bytes * 25}%")

        return models.download(model, advance)


def natural_voice(name: str, options: argparse.Namespace) -> Path:
    if not find_spec("piper"):
        raise BadInput(
            f"The voice {name} needs Piper. In the project's folder, run: pip install '.[natural]'"
        )
    if name.endswith(".onnx"):
        path = Path(name).absolute()
        if not (path.is_file() and Path(f"{path}.json").is_file()):
            raise BadInput(f"A Piper voice is two files, and {path} or {path}.json is missing.")
        return path
    voices = {model.name: model for model in models.catalogue().values() if model.kind == "voice"}
    if name not in voices:
        raise BadInput(f"There is no natural voice called {name!r}. There is: {', '.join(voices)}.")
    if not voices[name].folder.is_dir():
        download(voices[name], options)
    return voices[name].folder / f"{name}.onnx"


def installed_model(options: argparse.Namespace) -> Path | None:
    return Path(options.model).expanduser() if options.model else next(iter(models.recognizers()), None)


def load_vosk(folder: Path, cache: Path | None = None) -> "Recognizer":
    from voice_magician.hearing.vosk_recognizer import VoskRecognizer
    from voice_magician.language import tables

    vocabulary = tables.vocabulary()
    tables.decoys()
    recognizer = VoskRecognizer(folder, cache or home.cache())
    if unknown := [f"{word!r} ({file})" for word, file in vocabulary.items() if recognizer.lacks(word)]:
        raise MagicianError(
            f"The model in {folder} lacks these words of the grammar: {', '.join(unknown[:10])}."
        )
    return recognizer


def try_vosk(folder: Path) -> None:
    """Raises if the model would not serve, and leaves nothing in the cache."""
    with TemporaryDirectory() as cache:
        load_vosk(folder, Path(cache))


def recognizer(options: argparse.Namespace, announce: Callable[[str], None]) -> "Recognizer":
    """A model that is named or installed is never replaced by anything else."""
    from voice_magician.hearing.vosk_recognizer import VoskMissing, import_vosk

    try:
        if folder := installed_model(options):
            return load_vosk(folder)
        import_vosk()
    except VoskMissing as error:
        if options.model:
            raise NoRecognizer(str(error)) from error
        return _stand_by(str(error), announce)
    model = next(iter(models.catalogue().values()))
    try:
        if not options.offline:
            announce(f"I am downloading my speech model: {model.bytes // 10**6} megabytes, this once only.")
        folder = download(model, options)
    except MagicianError as error:
        return _stand_by(f"{error} {HOW_TO_GET_THE_MODEL}", announce)
    announce("It has arrived, and its checksum is right.")
    return load_vosk(folder)


def _stand_by(reason: str, announce: Callable[[str], None]) -> "Recognizer":
    from voice_magician.hearing.sphinx_recognizer import SphinxRecognizer

    try:
        stand_by = SphinxRecognizer()
    except ImportError as error:
        raise NoRecognizer(reason) from error
    announce(
        f"{reason} For now I use my stand-by recognizer, PocketSphinx. "
        "It hears less well, so I will confirm each answer."
    )
    return stand_by
