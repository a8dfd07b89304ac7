"""Checks for a trick's own tests. Each raises AssertionError, with the turns that led to the fault."""

from voice_magician.testing.playing import check_play
from voice_magician.testing.words import check_words

__all__ = ["check_play", "check_words"]
