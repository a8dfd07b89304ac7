"""A magic square for any number, in an instant."""

from pathlib import Path

from voice_magician.kit import Trick
from voice_magician.tricks.square.script import perform
from voice_magician.tricks.square.solver import solver
from voice_magician.tricks.square.spectator import Challenger

TRICK = Trick(
    name="square",
    folder=Path(__file__).parent,
    props="nothing",
    script=perform,
    spectator=Challenger,
    solver=solver,
    place=3,
)
