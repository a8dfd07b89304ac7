"""A simulated spectator, whose secret is only the number that they ask for."""

from typing import Any

from voice_magician.kit import Event, Spectator
from voice_magician.tricks.square import maths


class Challenger(Spectator):
    _has_had_a_square = True

    def single_answer(self, ask: Event) -> Any:
        if ask["name"] != "target":
            self._has_had_a_square = True
            return super().single_answer(ask)
        if self._has_had_a_square:
            self.secret, self._has_had_a_square = self.rng.randint(ask["min"], ask["max"]), False
        return self.secret

    def is_convinced_by(self, revealed: Any) -> bool:
        cells = tuple(cell for row in revealed for cell in row)
        return all(maths.line_sum(cells, name) == self.secret for name in maths.LINES)
