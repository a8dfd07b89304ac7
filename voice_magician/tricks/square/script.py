"""The performance."""

from voice_magician.dialogue.events import Scene
from voice_magician.dialogue.patter import Line, line
from voice_magician.dialogue.questions import agreed, choice, number, ready
from voice_magician.dialogue.script import Reveal, Script, Secret
from voice_magician.kit import Setup
from voice_magician.language import wording
from voice_magician.tricks.square import maths
from voice_magician.tricks.square.keepsake import keepsake
from voice_magician.tricks.square.maths import Square
from voice_magician.tricks.square.pictures import filled

LARGEST = 99
_OPTIONS = ("done", *maths.LINES, "whole square", "again", "save")


def perform(setup: Setup) -> Script[None]:
    yield Scene("square")
    yield line("square.opening")
    question = number("target", line("square.target"), maths.SMALLEST_DISTINCT, LARGEST)
    total = yield from agreed(question, lambda value: line("aside.target", total=value))
    rng = setup.rng()
    base = maths.random_base(total, rng)
    cells = maths.classic(total) if setup.classic else maths.grown(base, total)
    yield line("square.build")
    yield Secret(_how_classic(total) if setup.classic else _how(base, total))
    if setup.whispered:
        yield Reveal(maths.rows(cells), (), filled(cells))
        yield from _whisper(cells, rng.sample(range(16), 16))
    else:
        yield Reveal(
            maths.rows(cells), (line("square.reveal", total=total), *_read_out(cells)), filled(cells)
        )
        yield from _explore(cells)
    yield line("square.success", total=total, ways=maths.ways_to_make(cells, total))


def _numbers(cells: Square, name: str) -> list[int]:
    return [cells[cell] for cell in maths.LINES[name]]


def _read_out(cells: Square) -> list[Line]:
    return [
        line("square.row", row=name.capitalize(), cells=wording.listed(_numbers(cells, name)))
        for name in maths.ROWS
    ]


def _whisper(cells: Square, order: list[int]) -> Script[None]:
    for cell in order:
        row, column = divmod(cell, 4)
        yield ready("cell", line("square.cell", row=row + 1, column=column + 1, value=cells[cell]))


def _explore(cells: Square) -> Script[None]:
    prompt, last = line("square.test"), "whole square"
    while (picked := (yield choice("test", prompt, _OPTIONS, line("square.test")))) != "done":
        prompt = line("square.test-more")
        if picked == "save":
            yield keepsake(cells)
            continue
        last = last if picked == "again" else picked
        if last == "whole square":
            yield from _read_out(cells)
            continue
        yield filled(cells, last)
        terms = " plus ".join(map(str, _numbers(cells, last)))
        yield line("square.sum", line=last.capitalize(), terms=terms, sum=maths.line_sum(cells, last))


def _how(base: Square, total: int) -> tuple[Line, ...]:
    extra = total - maths.SMALLEST_DISTINCT
    each, spare = divmod(extra, 4)
    lines = [
        line("secret.square-base", row=wording.listed(base[:4])),
        line("secret.square-each", total=total, extra=extra, each=each),
    ]
    return (*lines, line("secret.square-spare", spare=spare, count=4 * spare)) if spare else tuple(lines)


def _how_classic(total: int) -> tuple[Line, ...]:
    return (
        line(
            "secret.square-classic",
            total=total,
            cells=wording.listed(total - less for less in (21, 20, 19, 18)),
        ),
    )
