"""All that is chosen before a trick begins."""

from dataclasses import dataclass
from random import Random

from voice_magician.dialogue.script import Memory


@dataclass(frozen=True)
class Setup:
    memory: Memory
    seed: int
    classic: bool = False
    afresh: bool = False  # the trick has started over, after deeds were ordered
    prepared: bool = False  # the private questions were asked before the show
    whispered: bool = False  # a person performs, and the program only prompts them

    def rng(self) -> Random:
        """The same choices at every replay."""
        return Random(self.seed)
