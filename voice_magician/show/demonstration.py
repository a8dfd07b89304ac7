"""A show in which a simulated spectator answers aloud, through the real recognizer. Nothing is stored."""

from collections.abc import Iterable
from contextlib import closing
from random import Random

from voice_magician.dialogue.machine import Dialogue
from voice_magician.hearing.ears import Ears
from voice_magician.repertoire import menu
from voice_magician.repertoire.registry import installed
from voice_magician.show import assembly, choosing
from voice_magician.show.listening import Listener
from voice_magician.show.loop import Show
from voice_magician.show.speaking_spectator import OwnUp, SpeakingSpectator
from voice_magician.show.wishes import Wishes

_CARDS_A_BREATH = 5


def demonstrate(show: Show, wishes: Wishes, names: Iterable[str], own_up: OwnUp) -> None:
    show.report_troubles()
    recognizer = choosing.recognizer(wishes, show.report)
    show.listener = Listener(Ears(recognizer), None, show.troubles)
    repertoire, rng = installed(), Random(wishes.seed)
    their_rng = Random(rng.random())
    spectators = {
        trick.name: trick.spectator(their_rng, wishes.classic, _CARDS_A_BREATH) for trick in repertoire
    }
    with closing(SpeakingSpectator(show, spectators, own_up, recognizer.name)) as speaking:
        show.readers.append(speaking)
        acts = menu.tricks(repertoire, names, rng, wishes.classic)
        show.run(Dialogue(acts, assembly.patter(rng), assembly.as_wished(repertoire, wishes)))
