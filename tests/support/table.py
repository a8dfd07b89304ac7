"""The dialogue alone, with no sound and no process."""

from random import Random

from voice_magician.dialogue.events import Certainty, Remember, Spoken, Typed, published
from voice_magician.dialogue.machine import Dialogue
from voice_magician.dialogue.patter import Patter
from voice_magician.dialogue.script import Memory
from voice_magician.tricks import programme

READING = "6 2 7 8 9 3 4 10 1 5 11 12 13"  # one riffle of a sorted packet, with the ace moved


class Table:
    def __init__(self, *tricks, seed=0, classic=False, acts=None, on_stage=False, **memory):
        rng = Random(seed)
        acts = acts or (programme.tricks(tricks, rng, classic) if tricks else programme.menu(rng, classic))
        self.dialogue = Dialogue(acts, Patter(programme.book(), seed, "Merlin"), Memory(**memory), on_stage)
        self.events, self.stored, self.now = [], {}, 0
        self._take(self.dialogue.start())

    def _take(self, outputs):
        self.outputs = outputs
        self.stored |= {
            each.name: each.value for each in outputs if isinstance(each, Remember) and each.lasting
        }
        self.turn = [event for event in map(published, outputs) if event]
        assert [event["event"] in ("ask", "end") for event in self.turn] == [False] * (len(self.turn) - 1) + [
            True
        ]
        self.events += self.turn
        return self

    def send(self, event):
        return self._take(self.dialogue.handle(event, self.now))

    def type(self, *lines):
        for line in lines:
            self.send(Typed(line))
        return self

    def say(self, *texts, sure=True):
        return self.send(Spoken(texts, Certainty.SURE if sure else Certainty.UNSURE))

    def go_to(self, name):
        """Takes the first option, or says ready, until this is asked."""
        while self.ask["name"] != name:
            assert self.ask["kind"] in ("ready", "choice", "paused")
            self.type(self.ask.get("options", [""])[0])
        return self

    def play(self, reply):
        while not self.is_over:
            self.type(reply(self.ask))
        return self

    @property
    def ask(self):
        return self.turn[-1]

    @property
    def is_over(self):
        return self.ask["event"] == "end"

    @property
    def text(self):
        return " ".join(event["text"] for event in self.turn if event["event"] == "say")

    @property
    def heard(self):
        return next(event for event in self.turn if event["event"] == "heard")

    @property
    def reveals(self):
        return [event["value"] for event in self.events if event["event"] == "reveal"]

    @property
    def actions(self):
        return [action for event in self.events for action in event.get("actions", ())]

    def asks(self, *fields):
        return tuple(self.ask.get(field) for field in fields)
