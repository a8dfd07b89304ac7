"""The performance."""

from unheard_column import maths
from voice_magician.kit import (
    Reveal,
    Scene,
    Script,
    Secret,
    Setup,
    agreed,
    agrees,
    do,
    fish,
    line,
    number,
    verdict,
)


def perform(setup: Setup) -> Script[None]:
    yield Scene("column")
    yield line("column.opening")
    while True:
        yield do("column.write", "column", seconds=10)
        if lines := (yield from _find_the_column()):
            total, backwards = sum(lines), ", ".join(map(str, reversed(lines[2:-1])))
            yield line("column.build")
            yield Secret((line("secret.column", last=lines[-1], seventh=lines[6], total=total),))
            recital = line("column.recite", lines=backwards, first=lines[0], second=lines[1])
            yield Reveal(lines, (line("column.reveal", total=total), recital))
            if (yield from verdict(lines)):
                yield line("column.success")
                return
            yield line("column.missed")
        if not (yield from agrees("again", line("column.again"))):
            yield line("show.another-time")
            return


def _checked_number(name: str, key: str, low: int, high: int) -> Script[int]:
    return (
        yield from agreed(number(name, line(key), low, high), lambda value: line("aside.number", value=value))
    )


def _find_the_column() -> Script[list[int] | None]:
    """A slip may lead to another true last line, so the third line is put to them as well."""
    for key in ("column.last", "column.check"):
        last = yield from _checked_number("last-line", key, min(maths.BY_LAST_LINE), max(maths.BY_LAST_LINE))
        if lines := maths.BY_LAST_LINE.get(last):
            digit = lines[2] % 10
            fitting = [third for third in maths.THIRD_LINES if third % 10 == digit]
            if (yield fish(line("column.third", digit=digit), yes_if=fitting)):
                return lines
    yield from _find_the_slip(last)
    return None


def _find_the_slip(last: int) -> Script[None]:
    low, high = maths.SECRETS[0], maths.SECRETS[-1]
    first = yield from _checked_number("first-line", "column.first", low, high)
    second = yield from _checked_number("second-line", "column.second", low, high)
    lines = maths.column(first, second)
    if place := maths.slipped_line(lines, last):
        yield line("aside.slip", place=place, right=lines[place - 1])
    yield line("aside.true-column", lines=", ".join(map(str, lines)))
