"""A progressive anagram: each letter that is offered divides the signs that are left."""

from collections.abc import Sequence

Answer = tuple[str, bool]  # a letter, and whether it is in the sign

SIGNS = (
    *("aries", "taurus", "gemini", "cancer", "leo", "virgo"),
    *("libra", "scorpio", "sagittarius", "capricorn", "aquarius", "pisces"),
)
# Stands for "it has six letters or fewer". Every letter of Taurus is in Sagittarius too.
SHORT = "#"
# The letters that lead to each sign, with at most two noes. Then those that are sure to be in it, as a check.
_LETTERS = {
    "aries": ("irasu", "e#"),
    "taurus": ("iac", "t#"),
    "gemini": ("irc", "mg"),
    "cancer": ("iac", "en"),
    "leo": ("ia", "le"),
    "virgo": ("irac", "vg"),
    "libra": ("irasb", "l#"),
    "scorpio": ("irac", "os"),
    "sagittarius": ("irasug", "t"),
    "capricorn": ("irasb", "po"),
    "aquarius": ("irasug", "q"),
    "pisces": ("irc", "ep"),
}


def holding(letter: str) -> tuple[str, ...]:
    return tuple(sign for sign in SIGNS if letter in sign or (letter == SHORT and len(sign) <= 6))


def way_to(sign: str) -> list[Answer]:
    return [(letter, letter in sign) for letter in _LETTERS[sign][0]]


def checks_for(sign: str) -> str:
    return _LETTERS[sign][1]


def still_possible(answers: Sequence[Answer]) -> list[str]:
    return [sign for sign in SIGNS if way_to(sign)[: len(answers)] == list(answers)]


def next_letter(answers: Sequence[Answer]) -> str:
    return way_to(still_possible(answers)[0])[len(answers)][0]


def likeliest_first(answers: Sequence[Answer]) -> list[str]:
    return sorted(SIGNS, key=lambda sign: sum((sign in holding(letter)) != said for letter, said in answers))
