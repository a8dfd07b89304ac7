"""Whole tricks with simulated spectators who know only the events. Seeded, 2,000 shows a row."""

from functools import partial
from random import Random
from statistics import fmean

from benchmarks.report import percent, print_table
from tests.support.spectators import Disobeys, SlipsOnce, misheard, obedient, shows
from tests.support.table import TRICKS
from voice_magician.cards import RANKS
from voice_magician.tricks.riffle import maths
from voice_magician.tricks.riffle.spectator import Shuffler

SHOWS = 2000
_TURNS_OF_A_CLEAN_READING = 13


def row(name, trick, make_spectator, **options):
    outcomes = shows(trick, make_spectator, SHOWS, **options)

    def mean_count(*kinds):
        return fmean(sum(ask["kind"] in kinds for ask in outcome.asks) for outcome in outcomes)

    slipped = isinstance(make_spectator(Random()), SlipsOnce)
    further = f"{mean_count('ranks', 'confirm') - _TURNS_OF_A_CLEAN_READING:.2f}" if slipped else ""
    right = percent(outcome.right for outcome in outcomes)
    return [name, trick, f"{right:.2f}", f"{mean_count('fish'):.2f}", f"{mean_count('confirm'):.2f}", further]


def bbc_rule_without_repair(seed):
    """The type-in program: its routine and rule, on whatever it heard. A card never heard has place 0."""
    spectator = misheard("riffle", Random(seed))
    for action in ("draw", "cut", "replace", "riffle", "cut"):
        spectator.do(action)
    heard = [
        rank if spectator.rng.random() >= 0.05 else spectator.rng.choice([r for r in RANKS if r != rank])
        for rank in spectator.packet
    ]
    place = dict.fromkeys(RANKS, 0) | {rank: index for index, rank in enumerate(heard)}
    scores = {
        rank: (place[rank] - place[(rank - 2) % 13 + 1]) % 13 + (place[rank % 13 + 1] - place[rank]) % 13
        for rank in RANKS
    }
    return maths.suspects(scores)[0] == spectator.secret


def main():
    rows = [row("Obeys", "riffle", Shuffler), row("Obeys, and deals", "riffle", Shuffler, shuffle="deal")]
    rows += [row("Obeys", trick, partial(obedient, trick)) for trick in TRICKS[4:]]
    rows += [
        row(f"One card {slip}", "riffle", partial(SlipsOnce, slip=slip))
        for slip in ("misheard", "lost", "doubled")
    ]
    rows += [row("5% of answers misheard", trick, partial(misheard, trick)) for trick in TRICKS]
    bbc = percent(map(bbc_rule_without_repair, range(SHOWS)))
    rows.append(["The same, BBC rule without repair", "riffle", f"{bbc:.2f}", "", "", ""])
    deeds = {"swap": "Swaps two neighbours", "cut": "Cuts at the end", "riffle": "Riffles twice"}
    rows += [row(name, "riffle", partial(Disobeys, deed=deed)) for deed, name in deeds.items()]
    print_table(
        [
            "Spectator",
            "Trick",
            "First reveal right, %",
            "Fishing questions",
            "Confirmations",
            "Further turns",
        ],
        rows,
    )


if __name__ == "__main__":
    main()
