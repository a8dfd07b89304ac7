"""The program on a Windows Python under Wine, which scripts/set_up_wine.sh installs."""

import os
import subprocess
from pathlib import Path

from filelock import FileLock

from tests.support.recordings import ROOT

FOLDER = ROOT / ".cache" / "wine"
PYTHON = FOLDER / "Zoë M" / "python.exe"
BENEATH = Path(__file__).parent / "beneath"
_OVERRIDES = "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class Wine:
    """`env` and `command` go to `run` and `Program`."""

    python = ("wine", str(PYTHON))
    command = (*python, "-m", "voice_magician")

    def __init__(self, home):
        self._turn = FileLock(FOLDER / "in-use.lock")  # one prefix serves every test
        self.env = {
            "WINEPREFIX": str(FOLDER / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
            "WINEPATH": ";".join(map(windows_path, (PYTHON.parent, PYTHON.parent / "Library" / "bin"))),
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": ";".join(map(windows_path, (ROOT, BENEATH, BENEATH / "windows"))),
            "VOICE_MAGICIAN_HOME": windows_path(home),
        }

    @property
    def whole_env(self):
        return os.environ | self.env

    def lack(self, *libraries):
        self.env["WINEDLLOVERRIDES"] += f";{','.join(libraries)}="

    def __enter__(self):
        """Wine's own processes start now, so that they hold none of the program's pipes open."""
        self._turn.acquire()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["wineserver", "--persistent"], env=self.whole_env, **quiet)
        subprocess.run(["wine", "cmd", "/c", "exit"], env=self.whole_env, check=True, **quiet)
        return self

    def __exit__(self, *_):
        for ending in ("--kill", "--wait"):
            subprocess.run(["wineserver", ending], env=self.whole_env)
        self._turn.release()
