"""What is let pass, and how the magician meets a miss or a silence."""

from voice_magician.dialogue.events import Certainty
from voice_magician.dialogue.hearings import Hearing, settles
from voice_magician.dialogue.interruptions import Cause
from voice_magician.dialogue.patter import line
from voice_magician.dialogue.situation import Situation
from voice_magician.language.commands import Command
from voice_magician.language.meaning import Kind, Meaning, Progress

MOST_REPROMPTS = 2
# Help comes with these misses in a row. After that the room is only talking, and it keeps still.
_MISSES_THAT_BRING_HELP = (2, 4)


class Patience:
    def __init__(self, situation: Situation) -> None:
        self._situation, self._narrator = situation, situation.narrator
        self._misses = self._reprompts = 0
        self._half_heard: object = None

    def takes(self, hearing: Hearing, typed: bool) -> bool:
        _, meaning, certainty = hearing
        if meaning.gist is None or not (typed or self._listens_to(meaning, certainty)):
            self._half_heard = meaning.gist
            return False
        self._misses = self._reprompts = 0
        self._half_heard = None
        return True

    def _listens_to(self, meaning: Meaning, certainty: Certainty) -> bool:
        question, value = self._situation.question, meaning.value
        kind = question.wanted.kind
        if meaning.command and kind is Kind.PAUSED and meaning.command is not Command.HELP:
            return False
        if meaning.command is Command.QUIT and self._situation.on_stage:
            return False
        # These are not worth a "did you say...?", so a doubtful one counts when it is said twice.
        is_impossible = kind is Kind.NUMBER and value is not None and question.fault_in(value)
        is_doubtful = certainty is Certainty.UNSURE and self._half_heard != meaning.gist
        return not (is_doubtful and (meaning.command or is_impossible or settles(value, question)))

    def miss(self, meaning: Meaning, typed: bool) -> None:
        question = self._situation.question
        if typed:
            self._narrator.say(line("help.not-taken", problem=meaning.problem))
            self._narrator.say_what_fits(question)
        elif meaning.progress is not Progress.TRAILING and question.wanted.kind is not Kind.PAUSED:
            self._misses += 1
            if self._misses > _MISSES_THAT_BRING_HELP[-1]:
                return
            self._narrator.tone("missed")
            if self._situation.on_stage:
                return
            if self._misses in _MISSES_THAT_BRING_HELP:
                self._narrator.say(line("help.missed"))
                self._narrator.say_what_fits(question)
                self._situation.remind()
            elif meaning.command is None and meaning.value is not None:
                self._narrator.say(line("help.once-more"))

    @property
    def may_reprompt(self) -> bool:
        is_paused = self._situation.interruptions.cause is Cause.PAUSE
        return not self._situation.on_stage and not is_paused and self._reprompts < MOST_REPROMPTS

    def reprompt(self) -> None:
        if self.may_reprompt:
            self._reprompts += 1
            self._situation.remind()
            if self._reprompts == MOST_REPROMPTS:
                self._narrator.say_what_fits(self._situation.question)
                self._narrator.say(line("help.no-hurry"))
