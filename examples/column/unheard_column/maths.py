"""Line ten is 21 times the first line and 34 times the second, which differs for every pair."""

from itertools import product

LINES = 10
SECRETS = range(1, 16)
THIRD_LINES = range(2 * SECRETS[0], 2 * SECRETS[-1] + 1)


def column(first: int, second: int, length: int = LINES) -> list[int]:
    lines = [first, second]
    while len(lines) < length:
        lines.append(lines[-2] + lines[-1])
    return lines


BY_LAST_LINE = {lines[-1]: lines for lines in (column(*pair) for pair in product(SECRETS, repeat=2))}


def slipped_line(lines: list[int], last: int) -> int | None:
    """The line, from 1, where a sum that is out by one or ten leads to this last line."""
    for slip, place in product((1, -1, 10, -10), range(2, LINES)):
        if column(lines[place - 1], lines[place] + slip, LINES - place + 1)[-1] == last:
            return place + 1
    return None
