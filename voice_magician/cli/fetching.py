"""Finds models and natural voices, and downloads them where it may."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from voice_magician.cli.main import complain
from voice_magician.errors import BadInput, MagicianError
from voice_magician.storage import home, models

HOW_TO_GET_THE_MODEL = (
    "To get the speech model, go online and run: voice-magician models download. "
    "Or fetch it elsewhere and run: voice-magician models import FILE."
)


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
        console.show_cursor()  # a hidden one would stay hidden after Ctrl-Z, or a sudden end
        task = progress.add_task(label, total=total)
        yield lambda value: progress.update(task, completed=value)


def check_that_it_may_download(called: str, model: models.Listed, options: argparse.Namespace) -> None:
    if options.offline:
        raise MagicianError(f"I am offline, so I cannot download {called}.")
    home.insist_on(model.folder)


def download(model: models.Listed, options: argparse.Namespace) -> Path:
    check_that_it_may_download(model.name, model, options)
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
    return home.as_typed(options.model) if options.model else next(iter(models.recognizers()), None)
