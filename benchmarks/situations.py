"""Questions at which everyday words are tried, and what came of them, from the public events alone.

It imports nothing of the program's, so that it can judge an earlier release too.
"""

import csv
import os
import re
import zlib
from pathlib import Path
from typing import NamedTuple

_DICE = ("dice", "", "", "")
# The lines that lead to each question, from the menu. The dice are classic, so that their steps are known.
WAYS_THERE = {
    "menu": (),
    "menu-after": ("square", "45", "yes", "done"),
    "packet": ("riffle",),
    "sort": ("riffle", "sorted"),
    "riffle": ("riffle", "sorted", "", ""),
    "bury": ("riffle", "sorted", *[""] * 5),
    "reading": ("riffle", "sorted", *[""] * 6, "6 2"),
    "assistant": ("five cards",),
    "shown": ("five cards", "yes"),
    "verdict": ("five cards", "yes", "AH 4D 9C 6S", "yes"),
    "target": ("square",),
    "confirm": ("square", "75"),
    "test": ("square", "45", "yes"),
    "test-roll": ("dice",),
    "times": _DICE,
    "total": (*_DICE, "", ""),
}
CLINC = {
    "yes": "yes",
    "no": "no",
    "maybe": "!unsure",
    "repeat": "!repeat",
    "goodbye": "!quit",
    "cancel": "!menu|!back|!pause|no",
    "change_speed": "!slower|!faster",
    "what_can_i_ask_you": "!help",
    **dict.fromkeys(("greeting", "thank_you", "what_is_your_name", "are_you_a_bot"), "!chat"),
    "oos": "none",
}
CHANGE_SOMETHING = (
    "!back",
    "!pause",
    "!restart",
    "!quit",
    "!menu",
    "!slower",
    "!faster",
    "!louder",
    "!quieter",
)


class Wording(NamedTuple):
    situation: str
    said: str
    means: str

    @property
    def half(self):
        return "AB"[zlib.crc32(self.said.encode()) % 2]


def _rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def everyday(name):
    return [Wording(*row) for row in _rows(Path(__file__).parent / "wordings" / f"{name}.tsv")]


def clinc():
    path = Path(os.environ["VOICE_MAGICIAN_SPEECH"]).parent / "wordings" / "clinc.tsv"
    return [Wording("confirm", text, CLINC[intent]) for intent, text in _rows(path)]


def _written(value, kind):
    if isinstance(value, bool):
        return "ready" if kind == "ready" else "yes" if value else "no"
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


class Outcome(NamedTuple):
    wording: Wording
    heard: str
    taken_as: str
    is_asked_about: bool
    is_answered: bool

    @property
    def is_right(self):
        return self.taken_as in self.wording.means.split("|") or (
            self.wording.means == "no" and self.taken_as.startswith("no ")
        )

    @property
    def is_an_answer(self):
        return self.taken_as != "none" and not self.taken_as.startswith("!")

    @property
    def is_wrong_unasked(self):
        moves = self.changes_something if self.wording.means == "none" else self.is_an_answer
        return moves and not self.is_right and not self.is_asked_about

    @property
    def changes_something(self):
        return self.is_an_answer or self.taken_as in CHANGE_SOMETHING


def outcome(wording, before, turn):
    """`before` is the question, and `turn` the events that the words brought."""
    heard, after = next(event for event in turn if event["event"] == "heard"), turn[-1]
    if heard["value"] is None:
        taken_as = f"!{heard['command']}" if "command" in heard else "none"
    elif "correction" in heard:
        taken_as = f"no {_written(heard['correction'], '')}"
    else:
        taken_as = _written(heard["value"], before["kind"])
        if before["kind"] == "ranks":
            first = after["position"] - len(heard["value"]) * (after["kind"] != "confirm")
            taken_as = f"no {taken_as}" if first < before["position"] else taken_as
    is_said_back = after.get("kind") == "confirm" and not re.match("!|none", taken_as)
    is_asked_about = not heard["sure"] or (is_said_back and taken_as != wording.means)
    return Outcome(
        wording, heard["text"], taken_as, is_asked_about, any(event["event"] == "say" for event in turn)
    )
