"""The one yes-or-no question that settles a doubtful card."""

from collections.abc import Mapping

from voice_magician.tricks.riffle.maths import Weights, suspects

# Between them these separate every pair of ranks. The earlier ones sound least like a guess.
QUESTIONS = {
    "picture": (11, 12, 13),
    "low": (1, 2, 3, 4, 5),
    "even": (2, 4, 6, 8, 10),
    "middle": (5, 6, 7, 8),
    "letter-t": (2, 3, 10),
    "thirds": (3, 6, 9),
    "man": (11, 13),
    "royal": (12, 13),
}
SURE_PERCENT = 99
# An answer is taken to be misheard one time in twenty.
_ODDS_HEARD_RIGHT = 19


def is_settled(weights: Mapping[int, int]) -> bool:
    return 100 * max(weights.values()) >= SURE_PERCENT * sum(weights.values())


def fitting(weights: Mapping[int, int], question: str, answer: bool) -> Weights:
    return {card: weight * ((card in QUESTIONS[question]) == answer) for card, weight in weights.items()}


def best_question(weights: Mapping[int, int]) -> str:
    """The question that separates the two likeliest cards and leaves the fewest others in doubt."""
    first, second = suspects(weights)[:2]

    def rivals(question: str) -> int:
        return sum(fitting(weights, question, first in QUESTIONS[question]).values())

    separating = [name for name, ranks in QUESTIONS.items() if (first in ranks) != (second in ranks)]
    return min(separating, key=rivals)


def rests_on_answer(weights: Mapping[int, int], question: str, answer: bool) -> bool:
    """Whether the cards give this answer so little support that it must be said back."""
    support, doubt = (sum(fitting(weights, question, said).values()) for said in (answer, not answer))
    return not is_settled({0: support * _ODDS_HEARD_RIGHT, 1: doubt})
