"""A card is revealed in stages: its colour, its suit, and only then its name."""

from voice_magician.cards import Card
from voice_magician.dialogue.events import Cue
from voice_magician.dialogue.patter import line
from voice_magician.dialogue.script import Script
from voice_magician.language import wording


def closing_in_on(card: Card) -> Script[None]:
    """All but the name."""
    yield line("show.colour", colour=card.colour)
    yield Cue.BEAT
    yield line("show.suit", suit=wording.one_of_suit(card.suit))
