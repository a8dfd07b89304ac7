"""The loop: inputs go to the dialogue, and its events to the voice and the readers, in step."""

import queue
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from voice_magician.dialogue.events import (
    Asked,
    Cue,
    Input,
    Output,
    Remember,
    Revealed,
    SaveSquare,
    Say,
    Scene,
    Signal,
    To,
    Tone,
    Trouble,
    Typed,
)
from voice_magician.dialogue.machine import Dialogue
from voice_magician.errors import MagicianError
from voice_magician.hearing.microphone import Captured
from voice_magician.language.meaning import Kind
from voice_magician.show.inbox import Inbox, Key, Line, Recording, Request
from voice_magician.show.keeping import Keeper
from voice_magician.show.listening import Gate, Listener
from voice_magician.show.speech import Speech
from voice_magician.storage import models, squares

ECHO_SECONDS = 0.45  # a loudspeaker up to 300 ms late, and the room's ring after it
BEAT_SECONDS = 0.8
REPROMPT_SECONDS = 20
_QUEUE_AHEAD_SECONDS = 0.08
_INTERRUPTING_SECONDS = 0.15
_POLL_SECONDS = 0.1


class Desk(NamedTuple):
    """What an operator needs besides the events."""

    level: float | None
    listening: bool
    muted: bool


class Show:
    def __init__(
        self, speech: Speech, keeper: Keeper, inbox: Inbox, readers: Sequence[Callable[[Output], None]]
    ) -> None:
        self.speech, self.keeper, self.inbox, self.readers = speech, keeper, inbox, list(readers)
        self.listener: Listener | None = None
        self.lines_name_files = self.headset = False
        self.troubles_go_to = To.AUDIENCE
        self.on_trouble: Callable[[str], None] = lambda _: None
        self.on_desk: Callable[[Desk], None] = lambda _: None
        self._waiting: deque[Request] = deque()
        self._asked: Asked | None = None  # None while the magician has the floor
        self._after_first_sound: Callable[[], None] | None = None
        self._hushed = self._muted = self._input_ended = self._spoke_this_turn = False

    def run(self, dialogue: Dialogue) -> None:
        events = dialogue.start(time.monotonic())
        while self._present(events, dialogue):
            events = dialogue.handle(self._next_input(dialogue), time.monotonic())

    def announce(self, text: str, to: To | None = None) -> None:
        """Says something that is no part of the dialogue. It returns as the last sentence begins."""
        self._say(Say(text, to or self.troubles_go_to, captioned=False))

    def follow_on(self) -> None:
        """Something is being said already, and the next line must wait for it."""
        self._spoke_this_turn = self.speech.is_audible(To.AUDIENCE)

    def wait_until_prepared(self) -> None:
        while self.speech.voice.is_preparing:
            self._take_message(0.02)
        self._hushed = False

    def report(self, trouble: str) -> None:
        self.on_trouble(trouble)
        self.announce(trouble)

    def publish(self, event: Output) -> None:
        for reader in self.readers:
            reader(event)

    @property
    def _is_live(self) -> bool:
        return self.listener is not None and self.listener.microphone is not None

    # The magician's turn

    def _present(self, events: list[Output], dialogue: Dialogue) -> bool:
        last, listener = events[-1], self.listener
        speaks = any(isinstance(event, Say) for event in events)
        aloud = any(isinstance(event, Say) and self.speech.is_audible(event.to) for event in events)
        self._asked = None
        if listener and aloud and not self.headset:
            listener.stop()
        for event in events:
            if isinstance(event, Remember):
                self._remember(event)

        def chores() -> None:
            """They wait until the reply has begun, so that they never delay it."""
            self.keeper.write()
            if isinstance(last, Asked):
                if listener:
                    listener.expect(last.wanted, afresh=aloud or (speaks and listener.gate is Gate.KEY))
                    if self.headset:
                        listener.start()
                if aloud:
                    self.speech.prepare(last.to, dialogue.upcoming())

        self._after_first_sound = chores
        for event in events[:-1]:
            self._present_one(event, aloud)
        self._do_chores()
        for trouble in self.keeper.take_troubles():
            self.report(trouble)
        self._give_the_floor(last, speaks)
        return isinstance(last, Asked)

    def _present_one(self, event: Output, aloud: bool) -> None:
        match event:
            case Say():
                self._say(event)
                return
            case Tone(name, to) if not aloud and not self._muted:
                self.speech.tone(to, name)
            case Cue.BEAT if self._spoke_this_turn and not self._hushed:
                self.speech.pause(To.AUDIENCE, BEAT_SECONDS)
            case Scene() | Revealed() if self._spoke_this_turn:
                self._wait_for_speech(-_QUEUE_AHEAD_SECONDS)
            case SaveSquare() | Cue.NEXT_VOICE:
                try:
                    self.announce(self._save(event) if isinstance(event, SaveSquare) else self._next_voice())
                except MagicianError as error:
                    self.report(str(error))
        self.publish(event)

    def _say(self, say: Say) -> None:
        shown = False
        for sound in () if self._hushed or self._muted else self.speech.sounds(say):
            if self._spoke_this_turn:
                self._wait_for_speech(-_QUEUE_AHEAD_SECONDS)
                if self._hushed:
                    break
                self.speech.pause(say.to)
            self.speech.play(say.to, sound)
            self._spoke_this_turn = True
            if not shown:
                shown = True
                self.publish(say)
            self._do_chores()
        if not shown:
            self.publish(say)
        self._check_outlets()

    def _do_chores(self) -> None:
        chores, self._after_first_sound = self._after_first_sound, None
        if chores:
            chores()

    def _give_the_floor(self, last: Output, speaks: bool) -> None:
        listener, spoke = self.listener, self._spoke_this_turn
        if spoke:
            self._wait_for_speech(0 if isinstance(last, Asked) else _QUEUE_AHEAD_SECONDS)
        if isinstance(last, Asked):
            if listener and spoke and self._is_live and not self.headset:
                while not self._waiting and time.monotonic() < self.speech.silent_from + ECHO_SECONDS:
                    self._take_message(0.01)
            if listener and not self._muted:
                listener.start()
            if speaks and not self._waiting and not self._muted and not (listener and not listener.is_open):
                self.speech.tone(last.to, "turn")
                self.publish(Tone("turn", last.to))
            self._asked = last
        self._hushed = self._spoke_this_turn = False
        self.publish(last)

    def _wait_for_speech(self, beyond: float) -> None:
        while not self._hushed and (left := self.speech.silent_from + beyond - time.monotonic()) > 0:
            self._take_message(min(left, _POLL_SECONDS))

    def _hush(self) -> None:
        if self._asked is None:
            self._hushed = True
            self.speech.stop()

    def _remember(self, change: Remember) -> None:
        if change.name in ("rate", "volume"):
            setattr(self.speech.voice, change.name, change.value)
        self.keeper.note(change)

    def _save(self, event: SaveSquare) -> str:
        page = squares.save(event.cells)
        return f"Saved, in large print and as plain text. Look for {page.stem} in {page.parent}."

    def _next_voice(self) -> str:
        self.speech.voice.change_to_next([str(path) for path in models.natural_voices()])
        self.keeper.note(Remember("voice", self.speech.voice.name))
        self.keeper.write()
        return "How do you like this voice? I will keep it."

    # The person's turn

    def _next_input(self, dialogue: Dialogue) -> Input:
        assert self._asked is not None
        quiet_since = time.monotonic()
        while not self._waiting:
            if self._input_ended and not self._is_live:
                return Signal.HANG_UP
            self._take_message(_POLL_SECONDS)
            if self.listener and self._is_live and not self._waiting:
                if fault := self.listener.new_fault():
                    self.on_trouble(fault)
                    return Trouble(fault)
                overdue = time.monotonic() - quiet_since > REPROMPT_SECONDS
                if overdue and dialogue.may_reprompt and not self.listener.seconds_of_speech:
                    return Signal.SILENCE
        return self._as_input(self._waiting.popleft(), self._asked)

    def _as_input(self, request: Request, asked: Asked) -> Input:
        listener = self.listener
        if isinstance(request, Recording):
            assert listener is not None
            return listener.hear_sound(request.sound)
        if not isinstance(request, Line):
            return request
        request.taken.set()
        text = request.text.strip()
        if not text and listener and listener.gate is Gate.KEY and not _wants_ready(asked):
            self._open_gate(asked)
            return Signal.ASK_AGAIN
        if listener and self.lines_name_files and text.casefold() not in ("", "quit"):
            return listener.hear_file(text)
        return Typed(text)

    def _take_message(self, seconds: float) -> None:
        try:
            message = self.inbox.get(timeout=seconds)
        except queue.Empty:
            message = None
        if isinstance(message, Captured):
            self._hear(message)
        elif isinstance(message, Key):
            self._press(message)
        elif message is Signal.HANG_UP:
            self._input_ended = True
        elif message is not None:
            if not isinstance(message, Line) or message.interrupts:
                self._hush()
            self._waiting.append(message)
        self._check_devices()

    def _hear(self, captured: Captured) -> None:
        if self.listener:
            heard = self.listener.hear(captured)
            self._waiting.extend(heard)
            if self.headset and (heard or self.listener.seconds_of_speech >= _INTERRUPTING_SECONDS):
                self._hush()

    def _press(self, key: Key) -> None:
        """A key that cuts speech short answers nothing: the question may not have been heard."""
        asked = self._asked
        self._hush()
        if key is Key.MUTE:
            self._toggle_mute()
        elif key is Key.BACK:
            self._waiting.append(Typed("go back"))
        elif asked and (key is Key.ENTER or (key is Key.GO and _wants_ready(asked))):
            self._waiting.append(Line(""))
        elif key is not Key.HUSH and asked:
            self._open_gate(asked)

    def _open_gate(self, asked: Asked) -> None:
        if self.listener and self.listener.gate is Gate.KEY and not self._muted:
            self.listener.open_by_key()
            self.speech.tone(asked.to, "turn")

    def _toggle_mute(self) -> None:
        self._muted = not self._muted
        if self.listener and self._muted:
            self.listener.stop()
        elif self.listener and self._asked:
            self.listener.expect(self._asked.wanted, afresh=True)
            self.listener.start()

    def _check_outlets(self) -> None:
        for trouble in self.speech.take_troubles():
            self.on_trouble(trouble)
            self.publish(Say(trouble, self.troubles_go_to, captioned=False))

    def _check_devices(self) -> None:
        self._check_outlets()
        listener = self.listener
        if listener and listener.has_lost_its_microphone():
            trouble = "The microphone has stopped. Nothing is lost: type your answers from here."
            self.on_trouble(trouble)
            self.listener = None
            self._hush()
            self._waiting.append(Trouble(trouble))
        level = listener.level if listener and self._is_live else None
        self.on_desk(Desk(level, bool(listener and listener.is_open), self._muted))


def _wants_ready(asked: Asked) -> bool:
    return asked.wanted.kind in (Kind.READY, Kind.PAUSED)
