"""A simulated spectator who does each sum as it is ordered."""

from typing import Any

from voice_magician.kit import Event, Spectator


class Roller(Spectator):
    _running_total = 0

    def do(self, action: str) -> None:
        match action.split():
            case ["roll"]:
                self.secret = [self.rng.randint(1, 6), self.rng.randint(1, 6)]
                self._running_total = self.secret[0]
            case ["add", amount]:
                self._running_total += self.secret[1] if amount == "other" else int(amount)
            case ["times", amount]:
                self._running_total *= int(amount)

    def single_answer(self, ask: Event) -> Any:
        if ask["kind"] != "number":
            return super().single_answer(ask)
        return self._running_total if ask["name"] == "total" else self.secret[0]
