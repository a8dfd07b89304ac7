"""What may be said at any question. grammars/commands.txt has the wordings."""

from enum import StrEnum, auto


class Command(StrEnum):
    REPEAT = auto()
    HELP = auto()
    STATUS = auto()
    BACK = auto()
    PAUSE = auto()
    RESTART = auto()
    SLOWER = auto()
    FASTER = auto()
    LOUDER = auto()
    QUIETER = auto()
    EXPLAIN = auto()
    QUIT = auto()
