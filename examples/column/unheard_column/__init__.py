"""Unheard column: the total of ten lines, from the last alone. It is the traditional Fibonacci addition."""

from pathlib import Path

from unheard_column.script import perform
from unheard_column.solver import solver
from unheard_column.spectator import Adder
from voice_magician.kit import Trick

TRICK = Trick(
    name="column",
    folder=Path(__file__).parent,
    props="pen and paper, or a brailler",
    script=perform,
    spectator=Adder,
    solver=solver,
)
