"""Finds models and natural voices, and downloads them where it may."""

from importlib.util import find_spec
from pathlib import Path

from voice_magician.errors import BadInput, MagicianError
from voice_magician.show.wishes import Wishes
from voice_magician.storage import home, models

HOW_TO_GET_THE_MODEL = (
    "To get the speech model, go online and run: voice-magician models download. "
    "Or fetch it elsewhere and run: voice-magician models import FILE."
)


def check_that_it_may_download(called: str, model: models.Listed, wishes: Wishes) -> None:
    if wishes.offline:
        raise MagicianError(f"I am offline, so I cannot download {called}.")
    home.insist_on(model.folder)


def download(model: models.Listed, wishes: Wishes) -> Path:
    check_that_it_may_download(model.name, model, wishes)
    arrived = 0
    with wishes.download_meter(model.bytes) as show:

        def advance(size: int) -> None:
            nonlocal arrived
            arrived += size
            show(arrived)

        return models.download(model, advance)


def natural_voice(name: str, wishes: Wishes) -> Path:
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
        download(voices[name], wishes)
    return voices[name].folder / f"{name}.onnx"


def installed_model(wishes: Wishes) -> Path | None:
    return home.as_typed(wishes.model) if wishes.model else next(iter(models.recognizers()), None)
