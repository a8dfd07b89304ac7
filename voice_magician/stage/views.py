"""What each page of a stage shows."""

import time
from collections import deque

from voice_magician.dialogue.events import (
    ActBegan,
    Asked,
    Cue,
    Heard,
    Output,
    Revealed,
    Say,
    Scene,
    To,
    plain,
    published,
)
from voice_magician.hearing.recognizer import legible
from voice_magician.language.meaning import LISTS, Kind
from voice_magician.show.loop import Desk
from voice_magician.stage.setlist import SetList
from voice_magician.web.feed import View

# With no voice, a turn's lines come all at once, and are shown together.
_SAME_BREATH_SECONDS = 0.05
_METER_SECONDS = 0.15
_LINES_SHOWN = 5


class AudienceView(View):
    """It reads only events that are for the audience, so no other can reach its page."""

    def __init__(self, set_list: SetList) -> None:
        super().__init__(
            title=set_list.title,
            name=set_list.name,
            trick="",
            scene={"name": "title"},
            caption="",
            blank=False,
        )
        self._said_at = 0.0

    def __call__(self, event: Output) -> None:
        match event:
            case Say(text, To.AUDIENCE, captioned):
                earlier = (
                    self.state["caption"] if time.monotonic() - self._said_at < _SAME_BREATH_SECONDS else ""
                )
                self.update(caption=f"{earlier} {text}".strip() if captioned else earlier)
                self._said_at = time.monotonic()
            case Revealed(to=To.AUDIENCE):
                self.update(caption="")
            case Scene(name, fields, to=To.AUDIENCE):
                self.update(trick=event.owner, scene={**plain(fields), "name": name})
            case ActBegan():
                self.update(trick="", scene={"name": "title"})
            case Cue.END:
                self.update(trick="", scene={"name": "end"}, caption="")
        if isinstance(event, Asked) and event.to is To.PERFORMER:
            self.update(caption="")

    def see_desk(self, desk: Desk) -> None:
        self.update(blank=desk.muted)


class OperatorView(View):
    def __init__(self, set_list: SetList, gate: str) -> None:
        acts = [listed.trick for listed in set_list.act]
        super().__init__(
            title=set_list.title, gate=gate, acts=acts, act=None, ask=None, heard=None, lines=[], over=False
        )
        self._lines: deque[dict[str, str]] = deque(maxlen=_LINES_SHOWN)
        self._part = "preparation"
        self._metered_at = 0.0

    def __call__(self, event: Output) -> None:
        match event:
            case Say(text, to):
                self._lines.append({"text": text, "to": to.value})
                self.update(lines=list(self._lines))
            case Heard(text, value, command, sure) if text:
                how = (
                    "not taken"
                    if value is None and command is None
                    else "typed"
                    if event.typed
                    else "sure"
                    if sure
                    else "unsure"
                )
                self.update(heard={"text": legible(text), "how": how}, ask=None)
            case Asked():
                step = " and ".join(event.actions) or event.name
                self.update(
                    ask={
                        **(published(event) or {}),
                        "question": event.number,
                        "step": step,
                        "then": self._then(event),
                        "so_far": plain(event.so_far),
                    }
                )
            case ActBegan(name, number):
                self._part = name
                self.update(act=number, part=name)
            case Cue.END:
                self.update(over=True, ask=None)

    def _then(self, asked: Asked) -> str:
        if asked.then:
            return asked.then
        acts, number = self.state["acts"], self.state["act"]
        if self._part not in acts:
            return "the first act" if number is None else acts[number]
        if asked.wanted.kind in (*LISTS, Kind.NUMBER, Kind.CONFIRM, Kind.FISH):
            return "the reveal"
        return acts[number + 1] if number + 1 < len(acts) else "the end"

    def see_desk(self, desk: Desk) -> None:
        self.update(listening=desk.listening, muted=desk.muted)
        if time.monotonic() - self._metered_at > _METER_SECONDS:
            self._metered_at = time.monotonic()
            self.update(level=None if desk.level is None else round(desk.level))
