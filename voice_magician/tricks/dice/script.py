"""The performance."""

from dataclasses import replace

from voice_magician.dialogue.events import Scene
from voice_magician.dialogue.patter import Line, line
from voice_magician.dialogue.questions import agreed, agrees, do, number, ready, verdict
from voice_magician.dialogue.script import Reveal, Script, Secret
from voice_magician.kit import Setup
from voice_magician.language import wording
from voice_magician.tricks.dice import maths
from voice_magician.tricks.dice.maths import Recipe

_FACES = ("one", "two", "three", "four", "five", "six")


def perform(setup: Setup) -> Script[None]:
    recipe = maths.FIRST_PRESENTATION if setup.classic else maths.random_recipe(setup.rng())
    yield Scene("dice")
    yield line("dice.opening")
    if not setup.afresh:
        yield from _test_rolls()
    while True:
        yield do("dice.roll", "roll")
        yield Scene("dice", {"own": recipe.own_dice})
        faces = wording.listed(wording.with_article(wording.small_number(die)) for die in recipe.own_dice)
        yield line("dice.own-dice", faces=faces)
        for step in recipe.steps:
            key = "times-ten" if step.amount == 10 else step.operation
            yield do(f"dice.{key}", str(step), amount=step.amount)
        total = yield from _total(recipe)
        throw = divmod(total - recipe.offset, 10)
        yield line("dice.build")
        yield Secret((line("secret.dice", total=total, offset=recipe.offset, rest=total - recipe.offset),))
        yield Reveal(throw, (line("dice.reveal", chosen=_FACES[throw[0] - 1], other=_FACES[throw[1] - 1]),))
        if (yield from verdict(throw)):
            yield line("dice.success")
            return
        chosen = yield number("die", line("dice.truth"), 1, 6)
        other = yield number("die", line("dice.truth-other"), 1, 6)
        right = maths.worked(recipe.steps, chosen, other)
        yield line("aside.same-dice" if right == total else "aside.other-total", right=right, total=total)
        if not (yield from agrees("again", line("dice.again"))):
            yield line("show.another-time")
            return


def _test_rolls() -> Script[None]:
    for key in ("dice.test", "dice.test-other"):
        face = yield ready("test-roll", line(key), options=_FACES)
        if face is True:
            return
        yield line("dice.tested", face=face)


def _total(recipe: Recipe) -> Script[int]:
    def impossible(total: int) -> Line | None:
        if maths.dice_for(total, recipe.offset):
            return None
        slip, amount = maths.likely_slip(recipe, total)
        steps = ", then ".join(str(step).replace("other", "your other die") for step in recipe.steps)
        return line(
            "aside.impossible-total", total=total, cause=line(f"slip.{slip}", amount=amount), steps=steps
        )

    question = number("total", line("dice.total"), recipe.offset + 11, recipe.offset + 66)
    total: int = yield from agreed(
        replace(question, fault_in=impossible), lambda value: line("aside.total", total=value)
    )
    return total
