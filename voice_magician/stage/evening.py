"""A show on a stage, from its outlets to its last act."""

from functools import partial
from pathlib import Path
from random import Random

from voice_magician.audio.ends import Outlet
from voice_magician.audio.loudspeaker import Loudspeaker
from voice_magician.audio.routes import may_be_one
from voice_magician.dialogue.events import To
from voice_magician.errors import BadInput
from voice_magician.language.tokens import tokens
from voice_magician.show import assembly
from voice_magician.show.listening import Gate
from voice_magician.show.loop import Desk, Show
from voice_magician.show.notices import notice
from voice_magician.show.opening import Opening
from voice_magician.stage.bookmark import Bookmark
from voice_magician.stage.programme import every_line, programme
from voice_magician.stage.setlist import SetList
from voice_magician.stage.site import Site
from voice_magician.stage.views import AudienceView, OperatorView
from voice_magician.storage.stored import place_in
from voice_magician.web.server import serving


def outlets_for(opening: Opening) -> dict[To, Outlet]:
    outlets: dict[To, Outlet] = {To.AUDIENCE: opening.speaker} if opening.speaker else {}
    if opening.wishes.earpiece and opening.wishes.voice != "none":
        earpiece = outlets[To.PERFORMER] = opening.open_device("earpiece", Loudspeaker)
        if opening.speaker and may_be_one(opening.speaker.device, earpiece.device):
            raise BadInput(
                f"The earpiece, {earpiece.name!r}, leads to the same device as the loudspeaker, "
                f"{opening.speaker.name!r}, so the secret would be heard.",
                "Give --earpiece and --speaker two devices from: voice-magician check.",
            )
    return outlets


class Evening:
    def __init__(self, show: Show, opening: Opening, set_list: SetList, path: Path, gate: str | None) -> None:
        self._show, self._opening, self._set_list = show, opening, set_list
        self._gate = Gate.KEY if opening.wishes.push_to_talk else Gate(gate or set_list.gate)
        self._bookmark = Bookmark(place_in(path), show.keeper, len(set_list.act))
        show.troubles_go_to = To.PERFORMER
        show.readers.insert(0, self._bookmark)

    @property
    def broke_off(self) -> bool:
        return bool(self._bookmark.place.act)

    def open_pages(self, host: str, port: int) -> dict[str, str]:
        """Gives their addresses."""
        show, audience, operator = (
            self._show,
            AudienceView(self._set_list),
            OperatorView(self._set_list, self._gate),
        )

        def see_desk(desk: Desk) -> None:
            audience.see_desk(desk)
            operator.see_desk(desk)

        show.readers += [audience, operator]
        show.on_desk = see_desk
        site_at = partial(Site, audience, operator, show.inbox)
        return self._opening.closing.enter_context(serving(site_at, host, port)).urls

    def run(self) -> None:
        show, opening, set_list = self._show, self._opening, self._set_list
        assembly.give_ears(show, opening, self._gate, " ".join(tokens(set_list.name)))
        if To.PERFORMER not in show.speech.outlets and any(act.performer == "human" for act in set_list.act):
            show.announce(notice("no-earpiece"))
        rng = Random(opening.wishes.seed)
        patter = assembly.patter(rng, set_list.name)
        for to, lines in every_line(set_list, patter):
            show.speech.prepare(to, lines, whole=True)
            show.wait_until_prepared()
        acts = programme(set_list, self._bookmark.place, rng, opening.wishes.classic)
        assembly.run(show, opening, self._bookmark.cleared_after(acts), patter, on_stage=True)
