"""What the audience's page shows of a line."""

from typing import NamedTuple

from voice_magician.dialogue.events import Say
from voice_magician.show.notices import notice
from voice_magician.speaking.voice import sentences


class Captioned(NamedTuple):
    spoken: str
    shown: str
    lead_up: str | None  # if it names a secret, the words before that


def sentences_of(say: Say) -> list[Captioned]:
    every, start = [], 0
    secret_at = None if say.lead_up is None else len(say.lead_up)
    for sentence in sentences(say.text):
        start = say.text.index(sentence, start)
        lead_up = None
        if secret_at is not None and secret_at < start + len(sentence):
            lead_up, secret_at = say.text[start:secret_at], None
        is_showable = say.showable is None or sentence in say.showable
        every.append(Captioned(sentence, sentence if is_showable else notice("cards-named"), lead_up))
        start += len(sentence)
    return every
