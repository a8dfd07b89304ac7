"""What each command does."""

from collections.abc import Callable, Mapping
from functools import partial

from voice_magician.dialogue.corrections import last_answer
from voice_magician.dialogue.events import Remember
from voice_magician.dialogue.hearings import bare
from voice_magician.dialogue.interruptions import Aside, Cause
from voice_magician.dialogue.patter import line
from voice_magician.dialogue.questions import confirm, spoken_form
from voice_magician.dialogue.script import Question
from voice_magician.dialogue.situation import Situation
from voice_magician.language.commands import Command
from voice_magician.language.meaning import Kind, Wanted
from voice_magician.levels import LEVELS


class Obedience:
    """The voice's `levels` are no answers, so they are not in the journal, and going back leaves them."""

    def __init__(self, situation: Situation, levels: Mapping[str, int]) -> None:
        self._situation = situation
        self._narrator, self._acts = situation.narrator, situation.acts
        self._interruptions = situation.interruptions
        self._levels = {name: level.usual for name, level in LEVELS.items()} | dict(levels)
        self._deeds: dict[Command, Callable[[], None]] = {
            Command.REPEAT: situation.remind,
            Command.HELP: self._help,
            Command.STATUS: self._status,
            Command.BACK: self._back,
            Command.PAUSE: lambda: self._interruptions.begin(Cause.PAUSE, self._pause()),
            Command.RESTART: partial(self._confirm, Command.RESTART, "help.restart", self._restart),
            Command.QUIT: partial(self._confirm, Command.QUIT, "help.quit", self._quit),
            Command.EXPLAIN: self._explain,
            Command.SLOWER: partial(self._adjust, "rate", -1),
            Command.FASTER: partial(self._adjust, "rate", +1),
            Command.QUIETER: partial(self._adjust, "volume", -1),
            Command.LOUDER: partial(self._adjust, "volume", +1),
        }

    def obey(self, command: Command, typed: bool) -> None:
        if typed and command is Command.QUIT:
            self._quit()
        else:
            self._deeds[command]()

    def _help(self) -> None:
        question = self._situation.question
        self._narrator.say_what_fits(question)
        if question.wanted.kind is not Kind.PAUSED:
            self._narrator.say(line("help.commands"))

    def _status(self) -> None:
        situation, act = self._situation, self._narrator.act
        self._narrator.say(line("help.where", act=line(f"title.{act.name}")._replace(owner=act.owner)))
        question = situation.script_question if Cause.PAUSE in self._interruptions else situation.question
        self._narrator.say(question.status)
        self._narrator.remind(question)

    def _back(self) -> None:
        journal = self._acts.journal
        index = last_answer(journal)
        if Cause.CONFIRMATION in self._interruptions:
            self._interruptions.answer(False)
        elif Cause.DOUBT in self._interruptions:
            self._interruptions.drop(Cause.DOUBT)
            self._situation.remind()
        elif not journal.can_return_to(index or 0):
            self._confirm(Command.RESTART, "help.cannot-undo", self._restart)
        elif index is None:
            self._narrator.say(line("help.nothing-to-undo"))
            self._situation.remind()
        else:
            question, value, _ = journal.entries[index]
            self._acts.go_back_to(index)
            dropped = spoken_form(() if value is None else bare(value), question.wanted.kind)
            self._narrator.say(line("aside.dropped", answer=dropped))
            self._situation.remind()

    def _pause(self) -> Aside:
        question = Question("paused", Wanted(Kind.PAUSED), line("help.paused"))
        self._narrator.remind(question)
        yield question
        self._situation.remind()

    def _confirm(self, command: Command, key: str, deed: Callable[[], None]) -> None:
        def confirmation() -> Aside:
            question = confirm(command.value, True, line(key))
            self._narrator.remind(question)
            if (yield question):
                deed()
            else:
                self._narrator.say(line("help.carrying-on"))
                self._situation.remind()

        self._interruptions.begin(Cause.CONFIRMATION, confirmation())

    def _restart(self) -> None:
        self._interruptions.drop(*Cause)
        self._acts.restart()

    def _quit(self) -> None:
        self._narrator.say(line("help.goodbye"))
        self._acts.is_over = True

    def _explain(self) -> None:
        for said in self._acts.journal.state.secret or [line("help.no-secret-yet")]:
            self._narrator.say(said)
        self._situation.remind()

    def _adjust(self, name: str, direction: int) -> None:
        level = LEVELS[name].beyond(self._levels[name], direction)
        if level is None:
            self._narrator.say(line("help.no-further"))
        else:
            self._levels[name] = level
            self._narrator.emit(Remember(name, level))
            self._narrator.say(line(f"help.{name}", level=level))
