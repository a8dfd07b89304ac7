from random import Random

import pytest

from voice_magician.tricks.dice import maths


@pytest.mark.parametrize(
    ("recipe", "offset", "total", "lowest"),
    [(maths.FIRST_PRESENTATION, 50, 74, 61), (maths.SECOND_PRESENTATION, 25, 49, 36)],
)
def test_the_two_presentations(recipe, offset, total, lowest):
    assert (recipe.offset, maths.worked(recipe.steps, 2, 4), maths.dice_for(total, offset)) == (
        offset,
        total,
        (2, 4),
    )
    valid = [total for total in range(200) if maths.dice_for(total, offset)]
    assert valid == [lowest + 10 * row + column for row in range(6) for column in range(6)]


def test_the_familys_example():
    steps = (
        maths.Sum("times", 2),
        maths.Sum("add", 3),
        maths.Sum("times", 5),
        maths.ADD_OTHER,
        maths.Sum("add", 4),
    )
    assert (maths.Recipe((2, 3, 5, 4), steps).offset, maths.worked(steps, 2, 4)) == (19, 43)


def test_every_recipe_gives_every_throw_back():
    recipes = {maths.random_recipe(Random(seed)) for seed in range(200)}
    assert maths.SECOND_PRESENTATION in recipes
    assert len(recipes) > 20
    for recipe in recipes:
        assert recipe.offset % 10
        assert all(
            maths.dice_for(maths.worked(recipe.steps, *throw), recipe.offset) == throw
            for throw in maths.THROWS
        )


@pytest.mark.parametrize(
    ("total", "slip"),
    [(70, "forgot-other"), (24, "forgot-add"), (68, "subtracted"), (150, "other-early"), (500, "arithmetic")],
)
def test_an_impossible_total_has_a_likely_cause(total, slip):
    assert maths.likely_slip(maths.FIRST_PRESENTATION, total)[0] == slip
