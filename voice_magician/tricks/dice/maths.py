"""Invisible dice: sums that leave ten times one die, plus the other, plus a known offset."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

THROWS = tuple(product(range(1, 7), repeat=2))


class Sum(NamedTuple):
    operation: str  # "add", "times" or "other"
    amount: int = 0

    def __str__(self) -> str:
        return "add other" if self.operation == "other" else f"{self.operation} {self.amount}"


ADD_OTHER = Sum("other")


class Recipe(NamedTuple):
    own_dice: tuple[int, ...]  # the magician's throw, which supplies every amount
    steps: tuple[Sum, ...]

    @property
    def offset(self) -> int:
        return worked(self.steps, 0, 0)


FIRST_PRESENTATION = Recipe((5, 5), (Sum("add", 5), Sum("times", 10), ADD_OTHER))
SECOND_PRESENTATION = Recipe((5, 2, 5), (Sum("times", 2), Sum("add", 5), Sum("times", 5), ADD_OTHER))


def worked(steps: Sequence[Sum], chosen: int, other: int) -> int:
    total = chosen
    for operation, amount in steps:
        if operation == "times":
            total *= amount
        else:
            total += other if operation == "other" else amount
    return total


def random_recipe(rng: Random) -> Recipe:
    """The source's second presentation or a relative. No offset ends in 0, which would expose a die."""
    if rng.random() < 0.2:
        return SECOND_PRESENTATION
    while True:
        first, second = rng.sample((2, 5), 2)
        middle, last = rng.randint(1, 6), rng.randint(0, 6)
        steps = [Sum("times", first), Sum("add", middle), Sum("times", second), ADD_OTHER]
        if last:
            steps.append(Sum("add", last))
        recipe = Recipe(tuple(step.amount for step in steps if step.amount), tuple(steps))
        if recipe.offset % 10:
            return recipe


def gentle_recipe(rng: Random) -> Recipe:
    """For a child: small sums that never carry, and no multiplying but by ten."""
    first, last = rng.randint(1, 3), rng.randint(1, 3)
    return Recipe((first, last), (Sum("add", first), Sum("times", 10), ADD_OTHER, Sum("add", last)))


def dice_for(total: int, offset: int) -> tuple[int, int] | None:
    throw = divmod(total - offset, 10)
    return throw if throw in THROWS else None


def _slipped(steps: tuple[Sum, ...]) -> Iterator[tuple[tuple[str, int], tuple[Sum, ...]]]:
    """Each slip, commonest first, as its name and amount, with the steps that were really taken."""
    yield ("forgot-other", 0), tuple(step for step in steps if step != ADD_OTHER)
    for index, step in enumerate(steps):
        if step != ADD_OTHER:
            yield (f"forgot-{step.operation}", step.amount), steps[:index] + steps[index + 1 :]
        if step == Sum("times", 10):
            yield ("times-five", 5), (*steps[:index], Sum("times", 5), *steps[index + 1 :])
    for index in range(len(steps) - 1):
        exchanged = (*steps[:index], steps[index + 1], steps[index], *steps[index + 2 :])
        yield ("other-early" if steps[index + 1] == ADD_OTHER else "out-of-order", 0), exchanged


def likely_slip(recipe: Recipe, total: int) -> tuple[str, int]:
    """The slip that leads to this impossible total from the most throws, and its amount."""
    causes: Counter[tuple[str, int]] = Counter()
    for chosen, other in THROWS:
        causes.update(slip for slip, steps in _slipped(recipe.steps) if worked(steps, chosen, other) == total)
        right = worked(recipe.steps, chosen, other)
        if right - 2 * other == total:
            causes["subtracted", 0] += 1
        if right // 100 * 100 + right % 10 * 10 + right // 10 % 10 == total:
            causes["digits-exchanged", 0] += 1
    return causes.most_common(1)[0][0] if causes else ("arithmetic", 0)
