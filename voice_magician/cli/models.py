"""Lists, downloads and imports models."""

import argparse
from pathlib import Path

from voice_magician.cli import fetching
from voice_magician.cli.main import printable
from voice_magician.cli.options import add_model_options
from voice_magician.errors import BadInput
from voice_magician.storage import models


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "download", "import"), default="list")
    parser.add_argument(
        "what", nargs="?", metavar="NAME|PATH", help="a listed name to download; a folder or zip to import"
    )
    parser.add_argument("--screen-reader", action="store_true", help="progress as plain lines")
    add_model_options(parser)


def _list(options: argparse.Namespace) -> None:
    in_use, catalogue = fetching.installed_model(options), models.catalogue()
    for model in catalogue.values():
        state = "installed" if model.folder.is_dir() else "not installed"
        print(f"{model.name}: {model.kind}, {model.bytes // 10**6} MB, {state}. Licence: {model.licence}.")
    for folder in models.recognizers():
        if folder.name not in catalogue:
            print(printable(f"{folder.name}: recognizer, imported."))
    print(
        printable(
            f"In use: {in_use}" if in_use else f"No recognizer is installed. {fetching.HOW_TO_GET_THE_MODEL}"
        )
    )


def _download(name: str | None, options: argparse.Namespace) -> Path:
    catalogue = models.catalogue()
    if name is not None and name not in catalogue:
        raise BadInput(f"There is no model called {name!r}. There is: {', '.join(catalogue)}.")
    return fetching.download(catalogue[name or next(iter(catalogue))], options)


def run(options: argparse.Namespace) -> int:
    if options.action == "list":
        _list(options)
        return 0
    if options.action == "download":
        folder = _download(options.what, options)
    elif options.what:
        folder = models.import_model(Path(options.what).expanduser(), fetching.try_vosk)
    else:
        raise BadInput("Name the folder or zip to import.")
    print(printable(f"Installed in {folder}"))
    return 0
