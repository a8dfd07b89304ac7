from random import Random

import pytest

from voice_magician.magic import dice


@pytest.mark.parametrize(
    ("recipe", "offset", "total", "lowest"),
    [(dice.FIRST_PRESENTATION, 50, 74, 61), (dice.SECOND_PRESENTATION, 25, 49, 36)],
)
def test_the_two_presentations(recipe, offset, total, lowest):
    assert (recipe.offset, dice.worked(recipe.steps, 2, 4), dice.dice_for(total, offset)) == (
        offset,
        total,
        (2, 4),
    )
    valid = [total for total in range(200) if dice.dice_for(total, offset)]
    assert valid == [lowest + 10 * row + column for row in range(6) for column in range(6)]


def test_the_familys_example():
    steps = (
        dice.Step("times", 2),
        dice.Step("add", 3),
        dice.Step("times", 5),
        dice.ADD_OTHER,
        dice.Step("add", 4),
    )
    assert (dice.Recipe((2, 3, 5, 4), steps).offset, dice.worked(steps, 2, 4)) == (19, 43)


def test_every_recipe_gives_every_throw_back():
    recipes = {dice.random_recipe(Random(seed)) for seed in range(200)}
    assert dice.SECOND_PRESENTATION in recipes
    assert len(recipes) > 20
    for recipe in recipes:
        assert recipe.offset % 10
        assert all(
            dice.dice_for(dice.worked(recipe.steps, *throw), recipe.offset) == throw for throw in dice.THROWS
        )


@pytest.mark.parametrize(
    ("total", "slip"),
    [(70, "forgot-other"), (24, "forgot-add"), (68, "subtracted"), (150, "other-early"), (500, "arithmetic")],
)
def test_an_impossible_total_has_a_likely_cause(total, slip):
    assert dice.likely_slip(dice.FIRST_PRESENTATION, total)[0] == slip
