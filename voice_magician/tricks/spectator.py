"""A simulated spectator, who knows only the public events and moves a real list of cards."""

from collections.abc import Mapping
from random import Random
from typing import Any

from voice_magician.language import wording
from voice_magician.language.numbers import ways_to_say
from voice_magician.magic.cards import RANKS, Card
from voice_magician.tricks.lessons import random_deal

Event = Mapping[str, Any]


class Spectator:
    def __init__(self, rng: Random, cards_a_breath: int = 13, either_end: bool = True) -> None:
        self.rng = rng
        self.packet = list(RANKS)  # face down, top first
        self.secret: Any = None  # as the `reveal` event should give it; for the square, its number
        self._cards_a_breath = cards_a_breath
        self._either_end = either_end
        self._in_hand: int | None = None
        self._running_total = 0
        self._lists: dict[str, list[Any]] = {}
        self._answers: dict[str, Any] = {}

    def reply(self, ask: Event) -> str:
        """Does what the ask's actions say, then gives the words that answer it."""
        for action in ask.get("actions", ()):
            self.do(action)
        return self.words(self.answer(ask), ask["kind"])

    def do(self, action: str) -> None:
        packet, rng = self.packet, self.rng
        self._lists.clear()
        match action.split():
            case ["sort"]:
                self.packet, self._in_hand = list(RANKS), None
            case ["cut"]:
                cut = rng.randrange(len(packet))
                self.packet = packet[cut:] + packet[:cut]
            case ["riffle"]:
                # Gilbert-Shannon-Reeds: each place takes its card from either half, by the toss of a coin.
                tosses = [rng.random() < 0.5 for _ in packet]
                halves = iter(packet[: tosses.count(False)]), iter(packet[tosses.count(False) :])
                self.packet = [next(halves[toss]) for toss in tosses]
            case ["deal"]:
                upper, lower = rng.sample([packet[0::2][::-1], packet[1::2][::-1]], 2)
                self.packet = upper + lower
            case ["take-top" | "draw" as deed]:
                self.secret = self._in_hand = packet.pop(rng.randrange(len(packet)) if deed == "draw" else 0)
            case ["bury" | "replace" as deed]:
                assert self._in_hand is not None
                middle = sum(rng.random() < 0.5 for _ in packet)
                packet.insert(middle if deed == "bury" else rng.randint(0, len(packet)), self._in_hand)
            case ["roll"]:
                self.secret = [rng.randint(1, 6), rng.randint(1, 6)]
                self._running_total = self.secret[0]
            case ["add", amount]:
                self._running_total += self.secret[1] if amount == "other" else int(amount)
            case ["times", amount]:
                self._running_total *= int(amount)

    def answer(self, ask: Event) -> Any:
        """The true answer. For a `confirm` it is True, or ("no", the correction)."""
        kind, name = ask["kind"], ask["name"]
        if kind in ("ranks", "cards"):
            return self._list(ask)[ask["position"] - 1 :][: min(ask["count"], self._cards_a_breath)]
        if kind == "confirm":
            return self._judge(ask)
        if name == "assistant":
            self._lists.clear()
        self._answers[name] = self._single_answer(ask)
        return self._answers[name]

    def _single_answer(self, ask: Event) -> Any:
        match ask["kind"], ask["name"]:
            case "fish", _:
                return self.secret in ask["yes_if"]
            case "verdict", _:
                self._lists.pop("shown", None)
                return bool(ask["value"] == self.secret)
            case "choice", "packet":
                self._lists.clear()
                return "same" if "same" in ask["options"] else "sorted"
            case "choice", "test":
                self._answers.pop("target", None)
                return ask["options"][0]
            case "choice", _:
                return ask["options"][0]
            case "number", "total":
                return self._running_total
            case "number", "target":
                self.secret = self._answers.get("target") or self.rng.randint(ask["min"], ask["max"])
                return self.secret
            case "number", _:
                return self.secret[0]
        return True

    def _list(self, ask: Event) -> list[Any]:
        name = ask["name"]
        if name == "truth":
            return [self._answers["hidden"] if isinstance(self.secret, str) else self.secret]
        if name not in self._lists:
            if name == "reading":
                self._lists[name] = self.packet[:: self.rng.choice((1, -1)) if self._either_end else 1]
            else:
                hidden, shown = random_deal(ask["convention"], self.rng)
                self.secret, self._answers["hidden"], self._lists[name] = str(hidden), hidden, list(shown)
        return self._lists[name]

    def _judge(self, ask: Event) -> Any:
        said = ask["value"]
        if isinstance(said, list):
            truth = self._list(ask)[ask["position"] - 1 :][: len(said)]
            return True if said and list(map(str, truth)) == list(map(str, said)) else ("no", truth or None)
        meant = self._answers.get(ask["name"])
        return True if meant == said else ("no", None if isinstance(meant, bool) else meant)

    def words(self, answer: Any, kind: str) -> str:
        match answer:
            case ("no", correction):
                return "no" if correction is None else f"no, {self.words(correction, kind)}"
            case bool():
                return "ready" if kind in ("ready", "paused") else "yes" if answer else "no"
            case int():
                return " ".join(ways_to_say(answer)[0])
            case [int() | Card(), *_]:
                return wording.names(answer)
        return str(answer)
