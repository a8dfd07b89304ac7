"""Words to meanings. The whole text must be an answer: searching it for one would let talk in."""

from dataclasses import replace
from functools import lru_cache

from voice_magician.cards import Card
from voice_magician.errors import BadInput
from voice_magician.language import cards, digits, numbers
from voice_magician.language.commands import Command
from voice_magician.language.meaning import LISTS, YES_OR_NO, Correction, Kind, Meaning, Progress, Wanted
from voice_magician.language.tables import Words, meanings, table
from voice_magician.language.tokens import Strange, after, after_amending, before, tokens

# Too short to be told from other speech, but clear when typed.
_TYPED_ANSWERS = {"y": "yes", "right": "yes", "sure": "yes", "n": "no", "ok": "okay", "centre": "center"}
_TYPED_COMMANDS = {"exit": "quit", "goodbye": "quit", "undo": "back"}


def understand(text: str, wanted: Wanted, *, typed: bool = False) -> Meaning:
    try:
        words = tokens(text)
        if typed:
            if not words:
                return _blank_line(text, wanted)
            if len(words) == 1 and (command := _TYPED_COMMANDS.get(words[0], words[0])) in table("commands"):
                return Meaning(Progress.COMPLETE, command=Command(command))
            words = (_TYPED_ANSWERS.get(words[0], words[0]), *words[1:])
        return _without_courtesies(words, wanted, typed)
    except BadInput as error:
        return _refusal(Progress.NOT_FOR_ME, error)


def _refusal(progress: Progress, error: BadInput) -> Meaning:
    return Meaning(progress, problem=str(error), stranger=error.text if isinstance(error, Strange) else "")


def _blank_line(text: str, wanted: Wanted) -> Meaning:
    if "?" in text:
        return Meaning(Progress.COMPLETE, command=Command.HELP)
    if wanted.kind in (Kind.READY, Kind.PAUSED):
        return Meaning(Progress.COMPLETE, True)
    if wanted.kind is Kind.DIGITS:
        return Meaning(Progress.COMPLETE, ())
    return Meaning(Progress.NOT_FOR_ME, problem="that line was empty")


def _without_courtesies(words: Words, wanted: Wanted, typed: bool) -> Meaning:
    courtesies = table("courtesies")
    words = before(words, courtesies["thanks"])
    # "Okay" is a hesitation before an answer, and alone it is an answer.
    while (rest := after(words, courtesies["hesitation"])) and rest != words:
        words = rest
    if words not in options_by_way(wanted) and (command := meanings("commands").get(words)):
        return Meaning(Progress.COMPLETE, command=Command(command))
    try:
        return _answer(words, wanted, typed)
    except BadInput as error:
        beginnings = (*courtesies["hesitation"], *courtesies["lead"], *meanings("commands"))
        if any(phrase[: len(words)] == words for phrase in beginnings) or _ends_amending(words, wanted):
            return _refusal(Progress.UNFINISHED, error)
        raise


def _ends_amending(words: Words, wanted: Wanted) -> bool:
    """ "Six, no wait" has more to come."""
    ends = (index for index in range(len(words)) if not after_amending(words[index:]))
    if (wanted.about or wanted).kind not in (*LISTS, Kind.NUMBER) or (index := next(ends, None)) is None:
        return False
    return not index or understand(" ".join(words[:index]), wanted).value is not None


def _says(words: Words, answer: str) -> bool:
    """Whether the words are this answer, once or over again, as in "yes, that's right"."""
    rest = after(words, table("answers")[answer])
    return rest != words and (not rest or _says(rest, answer))


def _after_denying(words: Words) -> Words:
    return min(after_amending(words), after_amending(after(words, table("answers")["no"])), key=len)


def _answer(words: Words, wanted: Wanted, typed: bool) -> Meaning:
    if wanted.kind in YES_OR_NO:
        return _yes_or_no(words, wanted, typed)
    if wanted.offers and _says(words, "yes"):
        return Meaning(Progress.COMPLETE, True)
    if wanted.kind is Kind.PAUSED:
        if not (_says(words, "resume") or (typed and _says(words, "ready"))):
            raise Strange(words, "does not end the pause")
        return Meaning(Progress.COMPLETE, True)
    if wanted.kind is Kind.READY and _says(words, "ready"):
        return Meaning(Progress.COMPLETE, True)
    if wanted.kind in LISTS:
        if wanted.kind is not Kind.CARDS and _says(words, "all-read"):
            return Meaning(Progress.COMPLETE, ())
        if (rest := _after_denying(words)) != words:
            if not rest:
                return Meaning(Progress.UNFINISHED, problem='to change a card, say "no" and the right one')
            return _correction(rest, wanted, typed)
    return _value(words, wanted, typed)


def _yes_or_no(words: Words, wanted: Wanted, typed: bool) -> Meaning:
    about = wanted.about
    if _says(words, "yes"):
        return Meaning(Progress.COMPLETE, True)
    if _says(words, "no"):
        may_be_corrected = about is not None and wanted.kind is Kind.CONFIRM
        return Meaning(Progress.COULD_GO_ON if may_be_corrected else Progress.COMPLETE, False)
    # "No, it's not" is an answer, and "no, it's nine" a correction.
    rest = _after_denying(words)
    # A bare card may be the next one of a reading, so only a number corrects without its "no".
    if about and (rest != words or (about.kind is Kind.NUMBER and wanted.kind is Kind.CONFIRM)):
        return _correction(rest, about, typed, denies=rest != words)
    raise Strange(words, "is neither yes nor no")


def _correction(words: Words, wanted: Wanted, typed: bool, denies: bool = True) -> Meaning:
    meaning = _yes_or_no(words, wanted, typed) if wanted.kind in YES_OR_NO else _value(words, wanted, typed)
    return meaning if meaning.value is None else replace(meaning, value=Correction(meaning.value, denies))


def _value(words: Words, wanted: Wanted, typed: bool) -> Meaning:
    words = after(words, table("courtesies")["lead"]) or words
    if not words:
        raise BadInput("there was no answer in that")
    bare = after(words, table("courtesies")["article"]) if wanted.options else words
    if wanted.kind is Kind.NUMBER and not {words, bare} & options_by_way(wanted).keys():
        return _amended_number(bare or words, wanted.largest)
    if wanted.kind is Kind.DIGITS:
        return Meaning(Progress.COMPLETE, digits.read_digits(words))
    if wanted.kind in LISTS:
        return _other_half(words, wanted) or _cards(words, wanted.kind, typed)
    return _option(numbers.digits_as_words(words), wanted)


def _amended_number(words: Words, largest: int) -> Meaning:
    """ "Forty six, no, forty seven" is the second."""
    for index in range(len(words)):
        if (rest := after_amending(words[index:])) != words[index:] and rest:
            if index:
                _number(words[:index], largest)
            return _amended_number(after(rest, table("courtesies")["lead"]) or rest, largest)
    return _number(words, largest)


def _number(words: Words, largest: int) -> Meaning:
    could_go_on = numbers.could_go_on(words, largest)
    try:
        value = numbers.read_number(words, largest)
        return Meaning(Progress.COULD_GO_ON if could_go_on else Progress.COMPLETE, value)
    except BadInput as error:
        if could_go_on:
            return _refusal(Progress.UNFINISHED, error)
        raise


def _other_half(words: Words, wanted: Wanted) -> Meaning | None:
    bare = after(words, (*table("courtesies")["article"], ("of",)))
    if wanted.rank and (suit := meanings("suits").get(bare)):
        return Meaning(Progress.COMPLETE, (Card(wanted.rank, suit),))
    if wanted.suit and (rank := meanings("ranks").get(bare)):
        return Meaning(Progress.COULD_GO_ON, (Card(int(rank), wanted.suit),))
    return None


def _cards(words: Words, kind: Kind, typed: bool) -> Meaning:
    if kind is Kind.RANKS and not typed:
        words = cards.take_suit(words)[1]
        if not words:
            return Meaning(Progress.TRAILING)
    suit_is_coming = words[-1] == "of" and not typed
    said = words[:-1] if suit_is_coming and words[:-1] else words
    ranks = cards.read_ranks(said, typed)
    if kind is Kind.RANKS:
        return Meaning(Progress.COULD_GO_ON if suit_is_coming else Progress.COMPLETE, ranks)
    try:
        return Meaning(Progress.COMPLETE, cards.read_cards(said, typed))
    except BadInput as error:
        return Meaning(Progress.UNFINISHED, problem=str(error))


def ways_to_choose(option: str, wanted: Wanted) -> tuple[Words, ...]:
    if option in ("yes", "no"):
        return table("answers")[option]
    its_own = (way for meant, way in wanted.ways if meant == option)
    return tuple(dict.fromkeys([tokens(option), *its_own, *table("choices").get(option, ())]))


@lru_cache(maxsize=32)
def options_by_way(wanted: Wanted) -> dict[Words, str]:
    return {way: option for option in wanted.options for way in ways_to_choose(option, wanted)}


def _option(words: Words, wanted: Wanted) -> Meaning:
    bare, ways = after(words, table("courtesies")["article"]), options_by_way(wanted)
    if chosen := ways.get(words) or ways.get(bare):
        return Meaning(Progress.COMPLETE, chosen)
    begun = any(way[: len(bare)] == bare for way in ways)
    return _refusal(
        Progress.UNFINISHED if begun else Progress.NOT_FOR_ME,
        Strange(words, "is not one of the answers here"),
    )
