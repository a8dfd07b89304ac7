"""The built-in tricks' names, from their folders alone: loading them would delay the greeting."""

from voice_magician.resources import PACKAGE


def built_in() -> list[str]:
    return sorted(path.parent.name.replace("_", "-") for path in (PACKAGE / "tricks").glob("*/words.toml"))
