"""Failures that a user is told about in one plain message."""

import sys


class MagicianError(Exception):
    """Something failed: a device, a model, the disk. A `cure` that is kept apart need be told only once."""

    status = 1

    def __init__(self, fault: str, cure: str = "") -> None:
        super().__init__(f"{fault} {cure}" if cure else fault)
        self.fault, self.cure = fault, cure


class BadInput(MagicianError):
    """What the user typed or supplied cannot be used."""

    status = 2


def cure(linux: str, mac: str, windows: str) -> str:
    return {"darwin": mac, "win32": windows}.get(sys.platform, linux)
