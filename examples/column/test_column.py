"""A plug-in's own tests. VOICE_MAGICIAN_MODEL may name a Vosk model, in place of the installed one."""

import os

from unheard_column import TRICK, maths
from voice_magician.testing import check_play, check_words


def test_it_plays():
    check_play(TRICK)


def test_it_has_its_lines_and_can_be_heard():
    check_words(TRICK, os.environ.get("VOICE_MAGICIAN_MODEL"))


def test_every_pair_has_its_own_last_line():
    assert len(maths.BY_LAST_LINE) == 225
    assert maths.BY_LAST_LINE[283] == [7, 4, 11, 15, 26, 41, 67, 108, 175, 283]
    assert sum(maths.BY_LAST_LINE[762]) == 1980
    assert 282 not in maths.BY_LAST_LINE


def test_a_slip_is_traced_to_its_line():
    assert maths.slipped_line(maths.column(7, 4), last=283 + 8) == 5
