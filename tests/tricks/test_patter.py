import re

from tests.support.table import REPERTOIRE
from voice_magician.dialogue.patter import PLACEHOLDER, Patter, line
from voice_magician.resources import PACKAGE

BOOK = {key: wordings for book in REPERTOIRE.books.values() for key, wordings in book.items()}


def test_every_line_that_the_code_names_is_in_the_book():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    tables = "|".join({key.partition(".")[0] for key in BOOK})
    named = {
        key for key in re.findall(rf'"((?:{tables})\.[a-z-]*[a-z])"', source) if not key.endswith(".json")
    }
    assert len(named) > 100
    assert named <= set(BOOK)


def test_a_whisper_needs_no_field_that_its_line_lacks():
    for key, wordings in BOOK.items():
        if key.startswith("whisper."):
            known = PLACEHOLDER.findall(str(BOOK[key.removeprefix("whisper.")]))
            assert set(PLACEHOLDER.findall(str(wordings))) <= set(known)


def test_no_instruction_relies_on_sight():
    deeds = [
        str(BOOK[key.removesuffix("-reminder")]) + str(BOOK[key]) for key in BOOK if key.endswith("-reminder")
    ]
    assert len(deeds) > 10
    assert not [deed for deed in deeds if re.search(r"\b(this|these|here|look)\b", deed.lower())]


def test_wordings_take_turns_and_the_next_is_known_beforehand():
    patter = Patter({"": {"a.b": ["One.", "Two {n}."]}}, 0, "Merlin")
    spoken = [(patter.upcoming("", ["a"], {}), patter.word(line("a.b", n="{name}"), {})) for _ in range(2)]
    assert sorted(spoken) == [(["One."], "One."), (["Two {n}."], "Two {name}.")]
