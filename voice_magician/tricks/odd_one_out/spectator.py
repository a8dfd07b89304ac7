"""A simulated spectator who turns four real cards."""

from typing import Any

from voice_magician.kit import Event, Spectator
from voice_magician.tricks.odd_one_out import maths


class Mixer(Spectator):
    secret = True
    packet = maths.FRESH

    def do(self, action: str) -> None:
        match action:
            case "peek-bottom":
                self.packet = maths.FRESH
            case "top-under":
                self.packet = maths.cut(self.packet, 1)
            case "turn-top":
                self.packet = maths.turned(self.packet, 1)
            case "mix":
                for _ in range(self.rng.randrange(8)):
                    self.packet = maths.turned(
                        maths.cut(self.packet, self.rng.randrange(4)), self.rng.choice((2, 4))
                    )

    def single_answer(self, ask: Event) -> Any:
        if ask["kind"] == "fish":
            return len(maths.odd_ones(self.packet)) in ask["yes_if"]
        return super().single_answer(ask)

    def is_convinced_by(self, revealed: Any) -> bool:
        return revealed is True and maths.odd_ones(self.packet) == maths.CHOSEN

    def own_up(self) -> str:
        return "the card that began at the bottom"
