"""Failures that a user is told about in one plain message."""


class MagicianError(Exception):
    """Something failed: a device, a model, the disk."""

    status = 1


class BadInput(MagicianError):
    """What the user typed or supplied cannot be used."""

    status = 2
