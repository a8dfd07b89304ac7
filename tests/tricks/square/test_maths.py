from random import Random

import pytest

from voice_magician.errors import BadInput
from voice_magician.tricks.square import maths


def cells(text):
    return tuple(map(int, text.replace("/", "").split()))


def test_the_classic_template():
    assert maths.classic(45) == cells("25 1 12 7 / 11 8 24 2 / 5 10 3 27 / 4 26 6 9")
    assert [maths.ways_to_make(maths.classic(total), total) for total in (34, 43, 99)] == [86, 60, 60]


@pytest.mark.parametrize(
    ("total", "expected"),
    [
        (45, "11 14 17 3 / 16 4 10 15 / 5 19 12 9 / 13 8 6 18"),
        (48, "11 15 18 4 / 17 5 10 16 / 6 20 13 9 / 14 8 7 19"),
        (25, "5 8 11 1 / 10 2 4 9 / 3 13 6 3 / 7 2 4 12"),
    ],
)
def test_growing_the_first_base(total, expected):
    assert maths.grown(maths.FIRST_BASE, total) == cells(expected)


@pytest.mark.parametrize("total", [*range(22, 104), 999_999_999])
def test_every_line_of_any_square_makes_its_total(total):
    rng = Random(total)
    for _ in range(10):
        grown = maths.grown(maths.random_base(total, rng), total)
        assert {maths.line_sum(grown, line) for line in maths.LINES} == {total}
        assert min(grown) > 0
        assert len(set(grown)) == (16 if total >= 34 else 12 + (total - 22) // 3)


@pytest.mark.parametrize(
    ("total", "squares", "ways"), [(46, 384, 86), (48, 384, 80), (45, 128, 78), (47, 128, 78)]
)
def test_how_many_squares_and_patterns_there_are(total, squares, ways):
    rng = Random(0)
    different = {maths.grown(maths.random_base(total, rng), total) for _ in range(4000)}
    assert len(different) == squares
    assert {maths.ways_to_make(grown, total) for grown in list(different)[:20]} == {ways}


def test_a_square_needs_22():
    with pytest.raises(BadInput, match="22 or more"):
        maths.grown(maths.FIRST_BASE, 21)


@pytest.mark.parametrize(
    "top", [(1, 1, 20, 0), (22, 12, 19, 87), (31, 1, 19, 99), (2, 2, 20, 2), (19, 3, 19, 19)]
)
def test_a_birthday_square_is_magic_with_no_cell_below_zero(top):
    cells = maths.with_top_row(top)
    assert {maths.line_sum(cells, name) for name in maths.LINES} == {sum(top)}
    assert (cells[:4], min(cells) >= 0) == (top, True)
