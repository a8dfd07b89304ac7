"""The driver: it joins the inbox, the listener, the dialogue and the voice, as the floor directs."""

import queue
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from voice_magician.audio.ends import Captured
from voice_magician.dialogue.events import (
    Asked,
    Input,
    Output,
    Remember,
    Revealed,
    Say,
    Signal,
    To,
    Tone,
    Trouble,
    Typed,
)
from voice_magician.dialogue.machine import Dialogue
from voice_magician.errors import Troubles
from voice_magician.levels import LEVELS
from voice_magician.show.floor import Floor, Order, wants_ready
from voice_magician.show.inbox import Inbox, InputLine, Recording, Request
from voice_magician.show.keeping import Keeper
from voice_magician.show.listening import Gate, Listener
from voice_magician.show.notices import notice
from voice_magician.show.presenter import QUEUE_AHEAD_SECONDS, Presenter, Reader
from voice_magician.show.speech import Speech

_INTERRUPTING_SECONDS = 0.15
_POLL_SECONDS = 0.1


class Desk(NamedTuple):
    """What an operator needs besides the events."""

    level: float | None
    listening: bool
    muted: bool


class Show:
    def __init__(self, speech: Speech, keeper: Keeper, troubles: Troubles, readers: Sequence[Reader]) -> None:
        self.speech, self.keeper, self.troubles, self.readers = speech, keeper, troubles, list(readers)
        self.inbox = Inbox()
        self.listener: Listener | None = None
        self.lines_name_files = self.headset = False
        self.troubles_go_to = To.AUDIENCE
        self.on_trouble: Callable[[str], None] = lambda _: None
        self.on_desk: Callable[[Desk], None] = lambda _: None
        self._floor = Floor()
        self._presenter = Presenter(speech, self._floor, self.readers, self._attend)
        self.publish = self._presenter.publish

    def run(self, dialogue: Dialogue) -> None:
        events = dialogue.start(time.monotonic())
        while asked := self._take_turn(events, dialogue):
            events = dialogue.handle(self._next_input(asked, dialogue), time.monotonic())

    def announce(self, text: str) -> None:
        """Says something that is no part of the dialogue. It returns as the last sentence begins."""
        self._presenter.say(Say(text, self.troubles_go_to, captioned=False))

    def report(self, trouble: str) -> None:
        self.on_trouble(trouble)
        self.announce(trouble)

    def report_troubles(self) -> None:
        while troubles := self.troubles.take():  # saying one may bring another to light
            for trouble in troubles:
                self.report(trouble)

    def follow_on(self) -> None:
        """Something is being said already, and the next line must wait for it."""
        self._presenter.has_spoken = self.speech.is_audible(To.AUDIENCE)

    def wait_until_prepared(self) -> None:
        while self.speech.voice.is_preparing:
            self._attend(0.02)
        self._floor.hushed = False

    @property
    def _is_live(self) -> bool:
        return self.listener is not None and self.listener.source is not None

    def _take_turn(self, events: list[Output], dialogue: Dialogue) -> Asked | None:
        *body, last = events
        listener = self.listener
        speaks = any(isinstance(event, Say) for event in body)
        aloud = any(isinstance(event, Say) and self.speech.is_audible(event.to) for event in body)
        self._floor.take(to_reveal=any(isinstance(event, Revealed) for event in body))
        if listener and aloud and not self.headset:
            listener.stop()
        for event in body:
            if isinstance(event, Remember):
                self._remember(event)

        def chores() -> None:
            self.keeper.write()
            if isinstance(last, Asked):
                if listener:
                    listener.expect(last.wanted, afresh=aloud or (speaks and listener.gate is Gate.KEY))
                    if self.headset:
                        listener.start()
                if aloud:
                    self.speech.prepare(last.to, dialogue.upcoming())

        self._presenter.present(body, aloud, chores)
        self.speech.check_outlets()
        self.report_troubles()
        self._presenter.wait_for_speech(0 if isinstance(last, Asked) else QUEUE_AHEAD_SECONDS)
        if isinstance(last, Asked):
            self._give_the_floor(last, speaks)
        self.publish(last)
        return self._floor.asked

    def _give_the_floor(self, asked: Asked, spoke: bool) -> None:
        floor, listener = self._floor, self.listener
        if self._presenter.has_spoken and self._is_live and not self.headset:
            while left := floor.echo_left(self.speech.silent_from, time.monotonic()):
                self._attend(left)
        if listener and not floor.muted:
            listener.start()
        if spoke and not floor.someone_waits and not floor.muted and not (listener and not listener.is_open):
            self.speech.tone(asked.to, "turn")
            self.publish(Tone("turn", asked.to))
        self._presenter.has_spoken = False
        floor.give(asked, time.monotonic())

    def _remember(self, change: Remember) -> None:
        if change.name in LEVELS and not change.owner:
            setattr(self.speech.voice, change.name, change.value)
        self.keeper.note(change)

    def _next_input(self, asked: Asked, dialogue: Dialogue) -> Input:
        while True:
            listener = self.listener if self._is_live else None
            if listener and not self._floor.someone_waits and (fault := listener.new_fault()):
                self.on_trouble(fault)
                return Trouble(fault)
            may_reprompt = dialogue.may_reprompt and not (listener and listener.seconds_of_speech)
            if request := self._floor.next_request(time.monotonic(), self._is_live, may_reprompt):
                return self._as_input(request, asked)
            self._attend(_POLL_SECONDS)
            for trouble in self.troubles.take():  # not aloud: the microphone is open
                self.on_trouble(trouble)
                self.publish(Say(trouble, self.troubles_go_to, captioned=False))

    def _as_input(self, request: Request, asked: Asked) -> Input:
        listener = self.listener
        if isinstance(request, Recording):
            assert listener is not None
            return listener.hear_sound(request.sound)
        if not isinstance(request, InputLine):
            return request
        request.taken.set()
        text = request.text.strip()
        if not text and listener and listener.gate is Gate.KEY and not wants_ready(asked):
            self._obey([Order.OPEN_THE_GATE])
            return Signal.ASK_AGAIN
        if listener and self.lines_name_files and text.casefold() not in ("", "quit"):
            return listener.hear_file(text, request.question)
        return Typed(text, request.question)

    def _attend(self, seconds: float) -> None:
        try:
            message = self.inbox.get(timeout=min(seconds, _POLL_SECONDS))
        except queue.Empty:
            pass
        else:
            self._hear(message) if isinstance(message, Captured) else self._obey(self._floor.receive(message))
        self._check_devices()

    def _hear(self, captured: Captured) -> None:
        if self.listener:
            for spoken in self.listener.hear(captured):
                self._obey(self._floor.receive(spoken, interrupts=self.headset))
            if self.headset and self.listener.seconds_of_speech >= _INTERRUPTING_SECONDS:
                self._obey(self._floor.talked_over())

    def _obey(self, orders: list[Order]) -> None:
        listener, asked = self.listener, self._floor.asked
        for order in orders:
            match order:
                case Order.STOP_SPEAKING:
                    self.speech.stop()
                case Order.MUTE if listener:
                    listener.stop()
                case Order.UNMUTE if listener and asked:
                    listener.expect(asked.wanted, afresh=True)
                    listener.start()
                case Order.OPEN_THE_GATE if (
                    listener and asked and listener.gate is Gate.KEY and not self._floor.muted
                ):
                    listener.open_by_key()
                    self.speech.tone(asked.to, "turn")

    def _check_devices(self) -> None:
        self.speech.check_outlets()
        listener = self.listener
        if listener and listener.has_lost_its_source():
            self.on_trouble(trouble := notice("microphone-stopped"))
            self.listener = None
            self._obey(self._floor.receive(Trouble(trouble)))
        level = listener.level if listener and self._is_live else None
        self.on_desk(Desk(level, bool(listener and listener.is_open), self._floor.muted))
