"""Cuts a stream of sound into turns. A turn ends on meaning: the question says how much quiet it takes."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from voice_magician.audio.sound import BLOCK, BLOCK_SECONDS, Sound, blocks, silence
from voice_magician.hearing.activity import PAUSE_BLOCKS, Activity
from voice_magician.hearing.recognizer import (
    OTHER_SPEECH,
    Expectation,
    Recognizer,
    Transcriber,
    Transcription,
    Utterance,
)

_LEAD_IN_BLOCKS = 12  # the detector is late, and Vosk needs to hear the room before the word
# A short turn is decoded to its end at every pause, and from its start again if it goes on. A longer
# one waits for the running transcript, which lags.
_SHORT_TURN_BLOCKS = round(2.5 / BLOCK_SECONDS)
_TRANSCRIPT_LAG_SECONDS = 0.25
_LONGEST_REHEARD_BLOCKS = round(8 / BLOCK_SECONDS)
_LONGEST_TRANSCRIBED_BLOCKS = round(6.5 / BLOCK_SECONDS)  # nobody answers at greater length
_TRANSCRIBES_AFTER_SECONDS = 0.15  # well before the turn ends, so that the words are there when it does
_TRANSCRIBES_MORE_AFTER_SECONDS = 0.4  # a longer turn is likelier talk, and would be begun at every breath
_LONGEST_TURN_BLOCKS = round(20 / BLOCK_SECONDS)
_LONGEST_QUIET_SECONDS = 3
# This many words that no answer holds, and most of those heard, make a turn somebody's talk.
_WORDS_OF_TALK = 3
_BLOCKS_BETWEEN_LOOKS = 16
# An answer that begins this soon after talk may be only more of it.
_AFTER_TALK_BLOCKS = round(1 / BLOCK_SECONDS)


@dataclass
class _Turn:
    blocks: list[Sound]
    voiced: int = 0
    quiet: int = 0
    utterance: Utterance | None = None  # as it stands, if the speech has ended here
    reconsidered: bool = False
    long_and_restarted: bool = False  # once is enough: from then on it waits out a full pause
    is_talk: bool = False
    suspect: bool = False  # it cannot be sure, however it scores
    transcript: Future[Transcription | None] | None = None

    @property
    def spoken(self) -> list[Sound]:
        return self.blocks[: len(self.blocks) - max(0, self.quiet - _LEAD_IN_BLOCKS)]


class Ears:
    def __init__(self, recognizer: Recognizer, transcriber: Transcriber | None = None) -> None:
        self.recognizer, self.transcriber = recognizer, transcriber
        self._helper = ThreadPoolExecutor(1)
        self._activity = Activity()
        self._lead_in: deque[Sound] = deque(maxlen=_LEAD_IN_BLOCKS)
        self._turn: _Turn | None = None
        self._wary_for = 0
        self._expectation: Expectation

    @property
    def is_in_a_turn(self) -> bool:
        return self._turn is not None

    @property
    def seconds_of_speech(self) -> float:
        """In the turn now being heard."""
        return self._turn.voiced * BLOCK_SECONDS if self._turn else 0

    def listen(self, expectation: Expectation, same_room: bool = True) -> None:
        """Starts afresh: nothing heard before this counts."""
        if self._turn and self._turn.utterance is None:
            self.recognizer.abandon()
        self._turn, self._expectation, self._wary_for = None, expectation, 0
        self._lead_in.extend([np.zeros(BLOCK, np.float32)] * _LEAD_IN_BLOCKS)
        self._activity.restart(same_room)
        self.recognizer.expect(expectation)

    def note_lost_sound(self) -> None:
        if self._turn:
            self._turn.suspect = True

    def hear(self, block: Sound) -> Utterance | None:
        """Gives the utterance that this block ends, if it ends one."""
        speech = self._activity.is_speech(block, in_turn=self._turn is not None)
        if self._turn is None:
            if not speech:
                self._lead_in.append(block)
                self._wary_for -= 1
                return None
            self._turn = _Turn(list(self._lead_in), suspect=self._wary_for > 0)
            self.recognizer.feed(np.concatenate(self._turn.blocks))
        turn = self._turn
        turn.voiced += speech and self._activity.is_voiced
        turn.quiet = 0 if speech else turn.quiet + 1
        if speech and turn.transcript:
            turn.transcript.cancel()
            turn.transcript = None
        if not turn.is_talk:
            self._decode(turn, block, speech)
        elif len(turn.blocks) <= _LONGEST_TURN_BLOCKS:
            turn.blocks.append(block)
        self._lead_in.append(block)
        if not self._has_ended(turn):
            return None
        assert turn.utterance is not None
        freely = turn.transcript.result() if turn.transcript and not turn.utterance.sure else None
        self._turn = None
        text = turn.utterance.texts[0]
        was_talk = len(text.split()) >= _WORDS_OF_TALK and self._expectation.gist(text) is None
        self._wary_for = _AFTER_TALK_BLOCKS if was_talk else 0
        if turn.quiet < _LEAD_IN_BLOCKS:
            # The end of this turn must not be heard again as the start of the next.
            quiet = list(self._lead_in)[_LEAD_IN_BLOCKS - turn.quiet :] or [np.zeros(BLOCK, np.float32)]
            self._lead_in.extend(quiet * _LEAD_IN_BLOCKS)
        is_an_answer = turn.utterance.as_dictated and self._expectation.gist(text)
        if not turn.voiced and not (self.recognizer.judges and is_an_answer):
            return None  # a clap, or cards on the table
        sure = turn.utterance.sure and turn.voiced > 0 and not turn.suspect
        return turn.utterance._replace(sure=sure, freely=freely, suspect=turn.suspect)

    def _decode(self, turn: _Turn, block: Sound, speech: bool) -> None:
        turn.blocks.append(block)
        if turn.utterance is None:
            self.recognizer.feed(block)
        elif speech:
            turn.utterance, turn.reconsidered = None, False
            turn.long_and_restarted = len(turn.blocks) > _SHORT_TURN_BLOCKS
            self.recognizer.feed(np.concatenate(turn.blocks))
        if turn.utterance is None and len(turn.blocks) % _BLOCKS_BETWEEN_LOOKS == 0:
            text = self.recognizer.so_far()
            if self._sounds_like_talk(text) or len(turn.blocks) > _LONGEST_TURN_BLOCKS:
                self.recognizer.abandon()
                turn.utterance = Utterance((f"{text} {OTHER_SPEECH}",), False, text)
                turn.is_talk = turn.reconsidered = True

    def _sounds_like_talk(self, text: str) -> bool:
        strange = sum(word not in self._expectation.own_words for word in text.split())
        return strange >= _WORDS_OF_TALK and 3 * strange > len(text.split())

    def _transcribe(self, turn: _Turn, utterance: Utterance) -> None:
        """The recognizer is the better judge of a sure answer, of one word in doubt, and of noise."""
        length, fewest_words = (
            len(turn.blocks) - turn.quiet,
            2 if self._expectation.gist(utterance.texts[0]) else 1,
        )
        is_worth_it = (
            turn.voiced and not utterance.sure and len(utterance.as_dictated.split()) >= fewest_words
        )
        if self.transcriber and not turn.transcript and is_worth_it and length <= _LONGEST_TRANSCRIBED_BLOCKS:
            turn.transcript = self._helper.submit(
                self.transcriber.transcribe,
                np.concatenate(turn.spoken),
                lambda: self._turn is turn and len(turn.blocks) - turn.quiet == length,
            )

    def _has_ended(self, turn: _Turn) -> bool:
        quiet, patience = turn.quiet * BLOCK_SECONDS, self._expectation.patience
        if turn.quiet < PAUSE_BLOCKS:
            return False
        if turn.utterance is None:
            is_long = len(turn.blocks) > _SHORT_TURN_BLOCKS
            hopeful = not turn.long_and_restarted
            if is_long and quiet < max(_TRANSCRIPT_LAG_SECONDS, patience(self.recognizer.so_far(), hopeful)):
                return False
            turn.utterance = self.recognizer.finish()
        is_brief = len(turn.blocks) - turn.quiet <= _SHORT_TURN_BLOCKS
        if quiet >= (_TRANSCRIBES_AFTER_SECONDS if is_brief else _TRANSCRIBES_MORE_AFTER_SECONDS):
            self._transcribe(turn, turn.utterance)
        if not turn.utterance.sure and not turn.reconsidered:
            if quiet < patience(turn.utterance.as_dictated, True):
                return False
            turn.reconsidered = True
            dictated = turn.utterance.as_dictated
            affordable = len(turn.blocks) <= _LONGEST_REHEARD_BLOCKS
            if affordable and (turn.voiced or dictated) and not self._sounds_like_talk(dictated):
                turn.utterance = self.recognizer.reconsider(np.concatenate(turn.spoken))
        return quiet >= patience(turn.utterance.texts[0], turn.utterance.sure)

    def hear_recording(self, sound: Sound, expectation: Expectation) -> list[Utterance]:
        """The turns in a recording that is followed by silence."""
        self.listen(expectation, same_room=False)
        heard = [self.hear(block) for block in blocks(sound)]
        heard += [self.hear(block) for block in blocks(silence(_LONGEST_QUIET_SECONDS)) if self._turn]
        return [utterance for utterance in heard if utterance and utterance.texts[0]]
