"""A simulated spectator who can spell."""

from voice_magician.kit import Spectator
from voice_magician.tricks.star_sign.maths import SIGNS


class Stargazer(Spectator):
    def do(self, action: str) -> None:
        self.secret = self.rng.choice(SIGNS)
