"""Turns lines into events, and decides whom each is for."""

from voice_magician.dialogue.events import Output, Say, To, Tone
from voice_magician.dialogue.patter import Line, Patter, line
from voice_magician.dialogue.script import Act, Question
from voice_magician.language import wording
from voice_magician.language.meaning import Kind

_HELP = ("help", "step")


class Narrator:
    """A line's table decides where it goes.

    `secret` is always for the performer. `help` and `step` are for the performer on a stage.
    `aside` holds readings and corrections, which are spoken but never projected.
    """

    def __init__(self, patter: Patter, on_stage: bool) -> None:
        self.patter = patter
        self._on_stage = on_stage
        self._events: list[Output] = []
        self.act: Act

    @property
    def to(self) -> To:
        return To.PERFORMER if self.act.private else To.AUDIENCE

    @property
    def has_spoken(self) -> bool:
        """Since the events were last taken."""
        return any(isinstance(event, Say) for event in self._events)

    def emit(self, event: Output) -> None:
        self._events.append(event)

    def take(self) -> list[Output]:
        events, self._events = self._events, []
        return events

    def say(self, said: Line | None) -> None:
        if said is not None:
            table = said.key.partition(".")[0]
            hushed = table == "secret" or (table in _HELP and self._on_stage)
            text = self.patter.word(said, self.act.replacements)
            self.emit(
                Say(text, To.PERFORMER if hushed else self.to, captioned=table not in ("aside", *_HELP))
            )

    def tone(self, name: str) -> None:
        self.emit(Tone(name, To.PERFORMER if name == "missed" and self._on_stage else self.to))

    def remind(self, question: Question) -> None:
        self.say(question.reminder or question.prompt)

    def say_what_fits(self, question: Question) -> None:
        kind, details = question.wanted.kind, question.details
        if kind is Kind.CHOICE:
            self.say(line("help.choice", options=wording.listed(question.wanted.options, "or")))
        elif kind is Kind.NUMBER:
            self.say(line("help.number", low=details["min"], high=details["max"]))
        elif kind in (Kind.FISH, Kind.VERDICT) or (kind is Kind.CONFIRM and not question.wanted.about):
            self.say(line("help.yes-or-no"))
        else:
            self.say(line(f"help.{kind}"))

    def upcoming(self) -> list[str]:
        return self.patter.upcoming(self.act.owner, [self.act.name, "show", "aside"], self.act.replacements)
