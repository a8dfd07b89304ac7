"""A simulated spectator, for `demo` and the tests."""

from typing import Any

from unheard_column import maths
from voice_magician.kit import Event, Spectator

_LINE_ASKED_FOR = {"first-line": 0, "second-line": 1, "last-line": -1}


class Adder(Spectator):
    def do(self, action: str) -> None:
        self.secret = maths.column(*self.rng.choices(maths.SECRETS, k=2))

    def single_answer(self, ask: Event) -> Any:
        if ask["kind"] == "fish":
            return self.secret[2] in ask["yes_if"]
        if ask["kind"] == "number":
            return self.secret[_LINE_ASKED_FOR[ask["name"]]]
        return super().single_answer(ask)
