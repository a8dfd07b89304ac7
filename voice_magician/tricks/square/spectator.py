"""A simulated spectator, whose secret is only the number that they ask for."""

from typing import Any

from voice_magician.kit import Event, Spectator
from voice_magician.tricks.square import maths


class Challenger(Spectator):
    _has_had_a_square = True

    def single_answer(self, ask: Event) -> Any:
        if ask["name"] in ("month", "day", "year"):
            return self._birthday(ask)
        if ask["name"] != "target":
            self._has_had_a_square |= ask["name"] != "date"
            return super().single_answer(ask)
        if self._has_had_a_square:
            self.secret, self._has_had_a_square = self.rng.randint(maths.SMALLEST_DISTINCT, ask["max"]), False
        return self.secret

    def _birthday(self, ask: Event) -> Any:
        if self._has_had_a_square:
            self._date = {"month": self.rng.randint(1, 12), "day": self.rng.randint(1, 28)}
            self._date["year"] = self.rng.randint(1930, 2020)
            self.secret = self._date["day"] + self._date["month"] + sum(divmod(self._date["year"], 100))
            self._has_had_a_square = False
        given = self._date[ask["name"]]
        return ask["options"][given - 1] if ask["name"] == "month" else given

    def is_convinced_by(self, revealed: Any) -> bool:
        cells = tuple(cell for row in revealed for cell in row)
        return all(maths.line_sum(cells, name) == self.secret for name in maths.LINES)
