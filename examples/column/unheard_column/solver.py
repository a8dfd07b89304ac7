"""`solve column`: the ten lines behind each last line."""

from unheard_column import maths
from voice_magician.kit import BadInput, Setup, Solver, number_in


def _solve(text: str) -> str:
    last = number_in(text)
    if last not in maths.BY_LAST_LINE:
        raise BadInput(f"no column ends in {last}")
    return " ".join(map(str, maths.BY_LAST_LINE[last]))


def solver(setup: Setup) -> Solver:
    return Solver(_solve)
