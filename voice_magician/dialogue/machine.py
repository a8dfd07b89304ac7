"""The one state machine. It owns all that tricks share: doubt, misses, re-prompts and the commands.

Every call to `start` or `handle` gives events that end in exactly one Asked, or in Cue.END.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from voice_magician.dialogue import amending, hearings
from voice_magician.dialogue.events import (
    Asked,
    Certainty,
    Corrected,
    Cue,
    Heard,
    Input,
    Output,
    Remember,
    Signal,
    Spoken,
    Trouble,
    Typed,
)
from voice_magician.dialogue.hearings import Hearing, bare, is_yes_or_no
from voice_magician.dialogue.narrator import Narrator
from voice_magician.dialogue.patter import Line, Patter, line
from voice_magician.dialogue.questions import confirm, spoken_form
from voice_magician.dialogue.running_order import RunningOrder
from voice_magician.dialogue.script import Ask, Memory, Programme
from voice_magician.language.meaning import LISTS, Correction, Kind, Meaning, Progress, Wanted
from voice_magician.language.understand import understand

MOST_REPROMPTS = 2
# Help comes with these misses in a row. After that the room is only talking, and it keeps still.
_MISSES_THAT_BRING_HELP = (2, 4)
RATES = (80, 100, 125, 150, 175, 200, 230, 270, 320, 380, 450)
VOLUMES = (10, 20, 30, 45, 60, 80, 100)


class State(Enum):
    ASKING = auto()  # the script's own question
    DOUBTING = auto()  # "did you say...?"
    HOLDING = auto()  # for applause
    PAUSED = auto()
    CONFIRMING = auto()  # before it quits or starts over


class Doubt(NamedTuple):
    value: Any
    question: Ask


class Dialogue:
    def __init__(self, programme: Programme, patter: Patter, memory: Memory, on_stage: bool = False) -> None:
        self._on_stage = on_stage
        self._narrator = Narrator(patter, on_stage)
        self._acts = RunningOrder(programme, memory, self._narrator, holds_for_applause=on_stage)
        self._doubt: Doubt | None = None
        self._confirming: Ask | None = None
        self._paused = False
        self._misses = self._reprompts = 0
        self._half_heard: object = None
        self._on_answer: dict[State, Callable[[Any], None]] = {
            State.ASKING: self._accept,
            State.DOUBTING: self._settle_doubt,
            State.HOLDING: lambda _: self._acts.play_on(),
            State.PAUSED: self._resume,
            State.CONFIRMING: self._settle_command,
        }
        self._on_command: dict[str, Callable[[], None]] = {
            "repeat": self._remind,
            "help": self._help,
            "status": self._status,
            "back": self._back,
            "pause": self._pause,
            "restart": partial(self._confirm_command, "restart", "help.restart"),
            "quit": partial(self._confirm_command, "quit", "help.quit"),
            "explain": self._explain,
            "slower": partial(self._adjust, "rate", RATES, -1),
            "faster": partial(self._adjust, "rate", RATES, +1),
            "quieter": partial(self._adjust, "volume", VOLUMES, -1),
            "louder": partial(self._adjust, "volume", VOLUMES, +1),
        }

    @property
    def state(self) -> State:
        if self._confirming:
            return State.CONFIRMING
        if self._paused:
            return State.PAUSED
        if self._acts.holding:
            return State.HOLDING
        return State.DOUBTING if self._doubt else State.ASKING

    @property
    def may_reprompt(self) -> bool:
        return not self._on_stage and self.state is not State.PAUSED and self._reprompts < MOST_REPROMPTS

    def upcoming(self) -> list[str]:
        return self._narrator.upcoming()

    def start(self, now: float = 0) -> list[Output]:
        self._acts.now = now
        self._acts.next_act()
        return self._close_turn()

    def handle(self, event: Input, now: float = 0) -> list[Output]:
        self._acts.now = now
        match event:
            case Typed(text):
                self._hear(Hearing(text, understand(text, self._question.wanted, typed=True)), typed=True)
            case Spoken():
                self._hear(hearings.likeliest(event, self._question), typed=False)
            case Corrected(text, position):
                self._correct(text, position)
            case Trouble(text, was_an_answer):
                if was_an_answer:
                    self._narrator.emit(Heard("", sure=False))
                self._narrator.say(line("help.trouble", text=text))
            case Signal.SILENCE:
                self._reprompt()
            case Signal.SKIP:
                self._clear_interruptions()
                self._acts.next_act()
            case Signal.HANG_UP:
                self._acts.is_over = True
        return self._close_turn()

    @property
    def _script_question(self) -> Ask:
        assert self._acts.performance.question is not None
        return self._acts.performance.question

    @property
    def _question(self) -> Ask:
        if self._confirming:
            return self._confirming
        if self.state in (State.PAUSED, State.HOLDING):
            return Ask("paused", Wanted(Kind.PAUSED), line("help.paused"))
        return self._doubt.question if self._doubt else self._script_question

    def _close_turn(self) -> list[Output]:
        if self._acts.is_over:
            self._narrator.emit(Cue.END)
        else:
            asked, actions, to = self._question, self._acts.take_actions(), self._narrator.to
            following = self._following_question() if self._on_stage else None
            then = " and ".join(following.actions) or following.name if following else ""
            self._narrator.emit(
                Asked(asked.name, asked.wanted, asked.details, actions, to, asked.so_far, then)
            )
        return self._narrator.take()

    def _following_question(self) -> Ask | None:
        performance = self._acts.performance
        if self.state is not State.ASKING:
            return performance.question
        return performance.question_after_ready() if self._question.wanted.kind is Kind.READY else None

    # What was heard

    def _hear(self, hearing: Hearing, typed: bool) -> None:
        text, meaning, certainty = hearing
        heard = Heard(text, sure=certainty is Certainty.SURE, typed=typed)
        if meaning.gist is None or not (typed or self._listens_to(meaning, certainty)):
            self._half_heard = meaning.gist
            self._narrator.emit(replace(heard, sure=False))
            self._miss(meaning, typed)
            return
        self._misses = self._reprompts = 0
        self._half_heard = None
        if meaning.command:
            self._narrator.emit(replace(heard, command=meaning.command))
            if typed and meaning.command == "quit":
                self._quit()
            else:
                self._on_command[meaning.command]()
        else:
            self._take_value(heard, meaning.value, certainty)

    def _listens_to(self, meaning: Meaning, certainty: Certainty) -> bool:
        question, value = self._question, meaning.value
        kind = question.wanted.kind
        if meaning.command and kind is Kind.PAUSED and meaning.command != "help":
            return False
        if meaning.command == "quit" and self._on_stage:
            return False
        # These are not worth a "did you say...?", so a doubtful one counts when it is said twice.
        is_impossible = kind is Kind.NUMBER and value is not None and question.fault_in(value)
        settles = kind in (Kind.CONFIRM, Kind.PAUSED) and is_yes_or_no(value)
        is_doubtful = certainty is Certainty.UNSURE and self._half_heard != meaning.gist
        return not (is_doubtful and (meaning.command or is_impossible or settles))

    def _miss(self, meaning: Meaning, typed: bool) -> None:
        if typed:
            self._narrator.say(line("help.not-taken", problem=meaning.problem))
            self._narrator.say_what_fits(self._question)
        elif meaning.progress is not Progress.TRAILING and self._question.wanted.kind is not Kind.PAUSED:
            self._misses += 1
            if self._misses > _MISSES_THAT_BRING_HELP[-1]:
                return
            self._narrator.tone("missed")
            if self._on_stage:
                return
            if self._misses in _MISSES_THAT_BRING_HELP:
                self._narrator.say(line("help.missed"))
                self._narrator.say_what_fits(self._question)
                self._remind()
            elif meaning.command is None and meaning.value is not None:
                self._narrator.say(line("help.once-more"))

    def _take_value(self, heard: Heard, value: Any, certainty: Certainty) -> None:
        question = self._question
        corrects = isinstance(value, Correction)
        fault = None if is_yes_or_no(bare(value)) else question.fault_in(bare(value))
        if corrects and question.wanted.kind in LISTS:
            fault = self._fault_in_correction(value.value)
        if fault:
            self._narrator.emit(heard)
            in_a_list = question.wanted.kind in LISTS and not corrects
            if in_a_list and (single := hearings.without_stammer(value, question.details["count"])):
                self._raise_doubt(single, "aside.stammer")
            else:
                self._narrator.say(fault)
            return
        says_no = corrects and question.wanted.kind not in LISTS
        self._narrator.emit(
            replace(heard, value=False, correction=bare(value))
            if says_no
            else replace(heard, value=bare(value))
        )
        settles = question.wanted.kind in (Kind.CONFIRM, Kind.PAUSED) and is_yes_or_no(value)
        goes_on = certainty is Certainty.UNJUDGED and hearings.is_plainly_ready(heard.text, question.wanted)
        if certainty is Certainty.SURE or settles or goes_on or question.said_back:
            self._on_answer[self.state](value)
        else:
            self._raise_doubt(self._in_place_of_doubt(value), "aside.did-you-say")

    def _fault_in_correction(self, cards: tuple[Any, ...]) -> Line | None:
        if not amending.is_mid_list(self._acts.performance):
            return line("aside.nothing-to-change")
        return self._acts.performance.answers[-1].question.fault_in(cards)

    # Answers, by state

    def _accept(self, value: Any) -> None:
        performance, kind = self._acts.performance, self._script_question.wanted.kind
        if kind not in LISTS:
            self._narrator.tone("got")
            performance.answer(value, self._acts.now)
        else:
            if isinstance(value, Correction):
                performance.replay(performance.answers[:-1])
            for card in bare(value) or [None]:
                self._narrator.tone("got")
                performance.answer(card, self._acts.now)
        self._acts.play_passage()

    def _raise_doubt(self, value: Any, key: str) -> None:
        asked = self._script_question
        replaces_last_card = isinstance(value, Correction) and asked.wanted.kind in LISTS
        judged = self._acts.performance.answers[-1].question if replaces_last_card else asked
        about = asked.wanted.about or asked.wanted
        place = {"position": judged.details["position"]} if "position" in judged.details else {}
        if asked.wanted.kind is Kind.VERDICT:
            value, about = value is True, Wanted(Kind.FISH)
        prompt = line(key, answer=spoken_form(bare(value), about.kind))
        question = confirm(
            asked.name, bare(value), prompt, None if about.kind is Kind.READY else about, **place
        )
        self._doubt = Doubt(
            value, replace(question, fault_in=judged.fault_in, expects=judged.expects, status=asked.status)
        )
        self._narrator.say(prompt)

    def _in_place_of_doubt(self, value: Any) -> Any:
        """A correction of a doubtful answer stands where that answer would have stood."""
        if self._doubt is None or isinstance(self._doubt.value, Correction):
            return value
        return bare(value)

    def _settle_doubt(self, answer: Any) -> None:
        assert self._doubt is not None
        value = self._doubt.value if answer is True else self._in_place_of_doubt(answer)
        self._doubt = None
        if answer is False:
            self._remind()
            return
        self._accept(value)
        if self.state is State.ASKING and not self._acts.is_over and self._question.prompt is None:
            self._narrator.say(line("aside.go-on"))

    def _resume(self, _: Any) -> None:
        self._paused = False
        self._remind()

    def _settle_command(self, agreed: Any) -> None:
        command, self._confirming = self._question.name, None
        if not agreed:
            self._narrator.say(line("help.carrying-on"))
            self._remind()
        elif command == "quit":
            self._quit()
        else:
            self._clear_interruptions()
            self._acts.restart()

    def _correct(self, text: str, position: int | None) -> None:
        performance = self._acts.performance
        replaces_doubt = self._doubt is not None and position is None
        if position is None and self._question.wanted.kind is Kind.CONFIRM:
            position = self._question.details.get("position")
        index = (
            len(performance.answers)
            if replaces_doubt
            else amending.index_of_last_value(performance, position)
        )
        if index is None:
            self._narrator.say(line("help.nothing-to-correct"))
            return
        question = self._script_question if replaces_doubt else performance.answers[index].question
        meaning = understand(text, question.wanted, typed=True)
        value = bare(meaning.value)
        is_list = question.wanted.kind in LISTS
        if value is None or (is_list and not value) or question.fault_in(value):
            self._narrator.emit(Heard(text, typed=True))
            self._narrator.say(
                line("help.not-taken", problem=meaning.problem or "it does not fit the question")
            )
            return
        self._narrator.emit(Heard(text, value, typed=True))
        self._clear_interruptions()
        for place, item in enumerate(value if is_list else [value], index):
            self._acts.rewind(amending.amended(performance, place, item, self._acts.now))
        following = performance.question
        if following and following.wanted.kind is Kind.CONFIRM and following.said_back:
            performance.answer(True, self._acts.now)
        self._acts.play_passage()

    # Commands

    def _clear_interruptions(self) -> None:
        self._doubt = self._confirming = None
        self._paused = False

    def _remind(self) -> None:
        self._narrator.remind(self._question)

    def _reprompt(self) -> None:
        if self.may_reprompt:
            self._reprompts += 1
            self._remind()
            if self._reprompts == MOST_REPROMPTS:
                self._narrator.say_what_fits(self._question)
                self._narrator.say(line("help.no-hurry"))

    def _help(self) -> None:
        self._narrator.say_what_fits(self._question)
        if self._question.wanted.kind is not Kind.PAUSED:
            self._narrator.say(line("help.commands"))

    def _status(self) -> None:
        self._narrator.say(line("help.where", act=line(f"title.{self._narrator.act.name}")))
        question = self._acts.performance.question if self._paused else self._question
        if question:
            self._narrator.say(question.status)
            self._narrator.remind(question)

    def _back(self) -> None:
        performance = self._acts.performance
        if self._confirming:
            self._settle_command(False)
        elif self._doubt:
            self._settle_doubt(False)
        elif not performance.can_return_to(max(len(performance.answers) - 1, 0)):
            self._confirm_command("restart", "help.cannot-undo")
        elif not performance.answers:
            self._narrator.say(line("help.nothing-to-undo"))
            self._remind()
        else:
            question, value, _ = performance.answers[-1]
            self._acts.rewind(performance.answers[:-1])
            dropped = spoken_form(() if value is None else bare(value), question.wanted.kind)
            self._narrator.say(line("aside.dropped", answer=dropped))
            self._remind()

    def _pause(self) -> None:
        self._confirming, self._paused = None, True
        self._remind()

    def _confirm_command(self, command: str, key: str) -> None:
        self._confirming = confirm(command, True, line(key))
        self._remind()

    def _quit(self) -> None:
        self._narrator.say(line("help.goodbye"))
        self._acts.is_over = True

    def _explain(self) -> None:
        for said in self._acts.secret or [line("help.no-secret-yet")]:
            self._narrator.say(said)
        self._remind()

    def _adjust(self, setting: str, scale: tuple[int, ...], direction: int) -> None:
        now = getattr(self._acts.memory, setting)
        further = [level for level in scale[::direction] if (level - now) * direction > 0]
        if further:
            self._acts.remember(Remember(setting, further[0]))
        self._narrator.say(
            line(f"help.{setting}" if further else "help.no-further", level=(further or [now])[0])
        )
