"""An arithmetic error-correcting code: the true product is a multiple of the magician's two numbers."""

from collections.abc import Sequence

# For each pair, every change of one digit in nine leaves a remainder of its own.
PAIRS = ((79, 97), (83, 89), (87, 91))
_OF_THEIR_NUMBERS = range(100 * 10, 999 * 99 + 1)


def is_genuine(digits: Sequence[int], pair: tuple[int, int]) -> bool:
    theirs, remainder = divmod(int("".join(map(str, digits))), pair[0] * pair[1])
    return digits[0] != 0 and not remainder and theirs in _OF_THEIR_NUMBERS


def forgery(digits: Sequence[int], pair: tuple[int, int]) -> tuple[int, int] | None:
    """The place, from 1, and the right digit, of the one change that makes it genuine."""
    changes = ((index, digit) for index, read in enumerate(digits) for digit in range(10) if digit != read)
    return next(
        (
            (index + 1, digit)
            for index, digit in changes
            if is_genuine([*digits[:index], digit, *digits[index + 1 :]], pair)
        ),
        None,
    )
