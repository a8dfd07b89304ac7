"""`solve`: a square for each number."""

from voice_magician.kit import Setup, Solver, number_in
from voice_magician.tricks.square import maths


def solver(setup: Setup) -> Solver:
    rng = setup.rng()

    def solve(text: str) -> str:
        total = number_in(text)
        cells = maths.classic(total) if setup.classic else maths.grown(maths.random_base(total, rng), total)
        return "\n".join(" ".join(map(str, row)) for row in maths.rows(cells))

    return Solver(solve)
