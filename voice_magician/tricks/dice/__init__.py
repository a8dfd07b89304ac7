"""Two imagined dice are named from one total."""

from pathlib import Path

from voice_magician.kit import Trick
from voice_magician.tricks.dice.script import perform
from voice_magician.tricks.dice.solver import FLAGS, solver
from voice_magician.tricks.dice.spectator import Roller

TRICK = Trick(
    name="dice",
    folder=Path(__file__).parent,
    props="nothing",
    script=perform,
    spectator=Roller,
    solver=solver,
    solver_flags=FLAGS,
    place=4,
)
