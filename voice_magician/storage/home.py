"""The folders in which things are kept."""

import os
from pathlib import Path


def _folder(below_home: str, platform_folder: str) -> Path:
    if home := os.environ.get("VOICE_MAGICIAN_HOME"):
        return Path(home).expanduser().absolute() / below_home
    import platformdirs

    return Path(getattr(platformdirs.PlatformDirs("voice-magician", appauthor=False), platform_folder))


def data() -> Path:
    return _folder("", "user_data_dir")


def cache() -> Path:
    """Anything here can be thrown away."""
    return _folder("cache", "user_cache_dir")


def saved_squares() -> Path:
    return _folder("squares", "user_documents_dir")
