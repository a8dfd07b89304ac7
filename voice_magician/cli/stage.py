"""Runs a set list, with a page for the audience and a page for the operator."""

import argparse
from pathlib import Path

import segno

from voice_magician.cli import keyboard, rigging, terminal
from voice_magician.cli.check import SoundCheck
from voice_magician.cli.main import printable
from voice_magician.cli.opening import Opening
from voice_magician.cli.options import add_show_options, port
from voice_magician.cli.performing import greeted
from voice_magician.cli.transcript import print_event
from voice_magician.devices.routes import may_be_one
from voice_magician.dialogue.events import ActBegan, Cue, Heard, Output, Say, To
from voice_magician.dialogue.machine import Dialogue
from voice_magician.dialogue.script import Programme
from voice_magician.errors import BadInput
from voice_magician.language import wording
from voice_magician.language.tokens import as_name, tokens
from voice_magician.show.keeping import Keeper
from voice_magician.show.listening import Gate
from voice_magician.show.loop import Desk, Show
from voice_magician.speaking.loudspeaker import Loudspeaker, Outlet
from voice_magician.stage.programme import every_line, programme
from voice_magician.stage.server import serving
from voice_magician.stage.setlist import SetList, read_set_list
from voice_magician.stage.views import AudienceView, OperatorView
from voice_magician.storage.documents import Document
from voice_magician.storage.stored import place_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set_list", type=Path, metavar="SETLIST", help="a TOML file")
    add("--check", action="store_true", help="only validate the set list")
    add(
        "--gate",
        type=as_name,
        choices=[gate.value for gate in Gate],
        help="what opens the microphone (default: the list's, or open)",
    )
    add("--earpiece", metavar="DEVICE", help="part of the name of a second output, for the performer alone")
    add("--host", default="127.0.0.1", help="the address to serve on; a phone needs 0.0.0.0")
    add("--port", type=port, default=8765, help="0 picks a free one (default: 8765)")
    add_show_options(parser)


class _Bookmark:
    """Keeps the place in the list until the show is finished, or is quit on purpose."""

    def __init__(self, place: Document, keeper: Keeper, acts: int) -> None:
        self._place, self._keeper = place, keeper
        self._is_done = False
        stored = keeper.read(place).get("act", 0)
        self.reached: int = stored if stored < acts else 0

    def __call__(self, event: Output) -> None:
        if isinstance(event, ActBegan) and event.number is not None:
            self._mark(event.number)
        elif isinstance(event, Heard) and event.command == "quit":
            self._is_done = True
        elif event is Cue.END and self._is_done:
            self._mark(0)

    def _mark(self, act: int) -> None:
        if act != self.reached:
            self.reached = act
            self._keeper.store(self._place, {"act": act})

    def cleared_after(self, acts: Programme) -> Programme:
        yield from acts
        self._is_done = True


def _outlets(opening: Opening) -> dict[To, Outlet]:
    outlets: dict[To, Outlet] = {To.AUDIENCE: opening.speaker} if opening.speaker else {}
    if opening.options.earpiece and opening.options.voice != "none":
        earpiece = outlets[To.PERFORMER] = opening.open_device("earpiece", Loudspeaker)
        if opening.speaker and may_be_one(opening.speaker.device, earpiece.device):
            raise BadInput(
                f"The earpiece, {earpiece.name!r}, leads to the same device as the loudspeaker, "
                f"{opening.speaker.name!r}, so the secret would be heard.",
                "Give --earpiece and --speaker two devices from: voice-magician check.",
            )
    return outlets


def _show_addresses(urls: dict[str, str], options: argparse.Namespace) -> None:
    if options.json:
        print_event({"event": "serving", **urls})
        return
    for page, url in urls.items():
        print(f"{page.capitalize()}: {url}", flush=True)
    if not options.screen_reader:
        segno.make(urls["operator"]).terminal(compact=True)


def _open_pages(show: Show, set_list: SetList, gate: Gate, opening: Opening) -> None:
    audience, operator, options = AudienceView(set_list), OperatorView(set_list, gate), opening.options

    def see_desk(desk: Desk) -> None:
        audience.see_desk(desk)
        operator.see_desk(desk)

    show.readers += [audience, operator]
    show.on_desk = see_desk
    _show_addresses(
        opening.closing.enter_context(serving(audience, operator, show.inbox, options.host, options.port)),
        options,
    )


def _check_sound(show: Show, opening: Opening) -> None:
    """With someone at the terminal, the whole of `check`. Otherwise each part is checked as it is opened."""
    if opening.options.input == "mic" and terminal.is_there():
        SoundCheck(opening, lambda finding: show.publish(Say(finding, To.PERFORMER))).run()


def _run_list(set_list: SetList, opening: Opening) -> None:
    options, keeper = opening.options, Keeper()
    gate = Gate.KEY if options.push_to_talk else Gate(options.gate or set_list.gate)
    show = rigging.build_show(opening, _outlets(opening), keeper)
    show.troubles_go_to = To.PERFORMER
    bookmark = _Bookmark(place_in(options.set_list), keeper, len(set_list.act))
    show.readers.insert(0, bookmark)
    _open_pages(show, set_list, gate, opening)
    with rigging.until_interrupted(show):
        keyboard.feed(show.inbox, on_stage=True, closing=opening.closing)
        rigging.report_troubles(show, opening)
        if not bookmark.reached:  # after a crash, the audience is in the room
            _check_sound(show, opening)
        rigging.give_ears(show, opening, gate, " ".join(tokens(set_list.name)))
        if To.PERFORMER not in show.speech.outlets and any(act.performer == "human" for act in set_list.act):
            show.announce("There is no --earpiece, so whispers appear only here and on the operator's page.")
        rng = rigging.chance(options)
        patter = rigging.patter(rng, set_list.name)
        for to, lines in every_line(set_list, patter):
            show.speech.prepare(to, lines, whole=True)
            show.wait_until_prepared()
        acts = bookmark.cleared_after(programme(set_list, bookmark.reached, rng, options.classic))
        show.run(Dialogue(acts, patter, rigging.recall(show, opening), on_stage=True))


def run(options: argparse.Namespace) -> int:
    set_list = read_set_list(options.set_list)
    if options.check:
        print(printable(f"{options.set_list} is in order: {wording.counted(len(set_list.act), 'act')}."))
        return 0
    with greeted(options, aloud=False) as opening:
        _run_list(set_list, opening)
    return 0
