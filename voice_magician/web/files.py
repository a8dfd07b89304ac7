"""The pages' files, and each trick's scene."""

import mimetypes
from collections.abc import Iterable

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from voice_magician.dialogue.trick import Trick
from voice_magician.resources import PACKAGE

_PAGES = PACKAGE / "web" / "pages"
# Windows takes these from its registry, which may call a script plain text. A browser then refuses it.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page(name: str) -> Response:
    return FileResponse(_PAGES / f"{name}.html")


def file_routes(tricks: Iterable[Trick]) -> list[BaseRoute]:
    for ending, media_type in _TYPES.items():
        mimetypes.add_type(media_type, ending)
    scenes = {trick.name: path for trick in tricks if (path := trick.folder / "scene.js").is_file()}

    def scene(request: Request) -> Response:
        path = scenes.get(request.path_params["trick"])
        return FileResponse(path) if path else Response(status_code=404)

    return [
        Route("/tricks/{trick}/scene.js", scene),
        Mount("/static", StaticFiles(directory=_PAGES / "static")),
    ]
