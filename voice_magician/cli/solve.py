"""The mathematics alone: one problem as arguments, or one a line on standard input."""

import argparse
import sys
from collections.abc import Callable, Iterable
from random import Random

from voice_magician.cli.lines import read_lines
from voice_magician.cli.main import complain
from voice_magician.cli.options import TRICKS, add_trick_options, check_trick_options
from voice_magician.errors import BadInput
from voice_magician.language import wording
from voice_magician.language.cards import read_cards, read_ranks
from voice_magician.language.numbers import read_number
from voice_magician.language.tables import Words
from voice_magician.language.tokens import as_name, tokens
from voice_magician.magic import dice, five_cards, riffle, square
from voice_magician.magic.cards import RANKS, Card

Solver = Callable[[Words], str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("trick", type=as_name, choices=TRICKS, metavar="TRICK", help=", ".join(TRICKS))
    parser.add_argument("problem", nargs="*", default=[], help="ranks, cards or a number")
    parser.add_argument(
        "--arrange", action="store_true", help="five-cards: hide one of five, and order the rest"
    )
    parser.add_argument(
        "--offset", type=int, metavar="N", help="dice: what the steps add to the total (default: 50)"
    )
    add_trick_options(parser)


def _riffle(options: argparse.Namespace) -> Solver:
    reference = RANKS
    decoder = riffle.dealt if options.shuffle == "deal" else riffle.forgiving

    def solve(words: Words) -> str:
        nonlocal reference
        reading = read_ranks(words)
        if sorted(reading) != list(RANKS):
            count = "" if len(reading) == len(RANKS) else f"thirteen ranks are needed, not {len(reading)}: "
            raise BadInput(f"{count}this has {wording.packet_faults(reading)}")
        if options.classic:
            weights, reference = riffle.bbc_scores(reference, reading), reading
        else:
            weights = riffle.either_end(decoder, reference, reading)
            if not any(weights.values()):
                raise BadInput(
                    f"this order is impossible: no {options.shuffle} of the order before it gives it"
                )
            reference = riffle.oriented(decoder, reference, reading)
        return f"YOU PICKED THE {riffle.suspects(weights)[0]}"

    return solve


def _different_cards(words: Words, count: int) -> tuple[Card, ...]:
    cards = read_cards(words)
    if len(cards) != count:
        raise BadInput(f"{wording.counted(count, 'card')} are needed, not {len(cards)}")
    if len(set(cards)) < count:
        raise BadInput(f"{max(cards, key=cards.count)} is repeated")
    return cards


def _five_cards(options: argparse.Namespace) -> Solver:
    convention = options.convention or "acm"
    if options.arrange and convention == five_cards.EASY:
        raise BadInput("The easy code picks its four cards from the deck, so it cannot arrange a given hand.")

    def arrange(words: Words) -> str:
        return " ".join(map(str, five_cards.arrangements(_different_cards(words, 5), convention)[0]))

    def decode(words: Words) -> str:
        shown = _different_cards(words, 4)
        if (hidden := five_cards.decode(shown, convention)) in shown:
            raise BadInput(
                f"this announcement is impossible: it points at {hidden}, which is one of the four"
            )
        return str(hidden)

    return arrange if options.arrange else decode


def _square(options: argparse.Namespace) -> Solver:
    rng = Random(options.seed)

    def solve(words: Words) -> str:
        total = read_number(words)
        cells = (
            square.classic(total) if options.classic else square.grown(square.random_base(total, rng), total)
        )
        return "\n".join(" ".join(map(str, row)) for row in square.rows(cells))

    return solve


def _dice(options: argparse.Namespace) -> Solver:
    offset = dice.FIRST_PRESENTATION.offset if options.offset is None else options.offset

    def solve(words: Words) -> str:
        total = read_number(words)
        if (throw := dice.dice_for(total, offset)) is None:
            raise BadInput(
                f"{total} is impossible: less {offset} it is {total - offset}, not two digits from 1 to 6"
            )
        return f"{throw[0]} {throw[1]}"

    return solve


def _solve_all(lines: Iterable[str], solve: Solver, is_contest: bool) -> int:
    status, problems, promised = 0, 0, None
    for number, line in enumerate(lines, 1):
        problems += 1
        try:
            words = tokens(line)
            if is_contest and problems == 1 and promised is None and len(words) == 1 and words[0].isdecimal():
                promised, words = read_number(words), ()
            if words:
                print(f"Problem {problems}: " * is_contest + solve(words), flush=True)
            else:
                problems -= 1
        except BadInput as error:
            complain(f"line {number}: {error}")
            status = error.status
    if promised not in (None, problems):
        raise BadInput(f"the leading count is {promised}, but the number of hands is {problems}")
    return status


def run(options: argparse.Namespace) -> int:
    check_trick_options(options)
    for flag, trick, given in (
        ("--arrange", "five-cards", options.arrange),
        ("--offset", "dice", options.offset is not None),
    ):
        if given and options.trick != trick:
            raise BadInput(f"{flag} is only for {trick}.")
    solver = {"riffle": _riffle, "five-cards": _five_cards, "square": _square, "dice": _dice}[options.trick](
        options
    )
    return _solve_all(
        [" ".join(options.problem)] if options.problem else read_lines(sys.stdin), solver, options.arrange
    )
