"""Sets up .venv with nothing but Python, then runs the magician, or with `test`, the tests.

python run.py [ARGUMENTS]
python run.py test [PYTEST ARGUMENTS]
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
# More processes than cores, because the live tests spend most of their time listening.
PYTEST_OPTIONS = ("--numprocesses=3", "--dist=worksteal", "-m", "not slow")


def call(*command: object, failure: str) -> None:
    # What set-up prints must not mix with the magician's own output.
    if subprocess.call([str(part) for part in command], stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)


def install(extras: str) -> None:
    """Only the first time, and when the dependencies have changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()
    done = ENVIRONMENT / f"installed-{wanted[:16]}"
    if done.exists():
        return
    print("Setting up in .venv. This takes a minute or two, once.", file=sys.stderr, flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make a virtual environment. On Debian, run: sudo apt install python3-venv")
    call(
        PYTHON,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--editable",
        f"{ROOT}{extras}",
        failure="The install failed.",
    )
    done.touch()


def obstacle(version: tuple, system: str, bits: int) -> "str | None":
    """Why this Python cannot have the libraries, with the cure. pip would say only that it found no wheel."""
    if version < (3, 11):
        return "voice-magician needs Python 3.11 or later."
    if system.startswith("win") and system != "win-amd64":
        return (
            'Vosk has no build for this Python. Install the "Windows installer (64-bit)" from python.org, '
            "and run this with it. Windows 11 on ARM runs that one too."
        )
    if bits < 64:
        return "voice-magician needs a 64-bit Python. On a Raspberry Pi, use the 64-bit system."
    if system == "macosx-x86_64" and version >= (3, 14):
        return "On an Intel Mac, onnxruntime has no build for this Python. Use Python 3.11, 3.12 or 3.13."
    return None


def main() -> int:
    # A Mac's Python may be built for both processors, and Windows on ARM runs one built for Intel.
    system = f"macosx-{platform.machine()}" if sys.platform == "darwin" else sysconfig.get_platform()
    if advice := obstacle(sys.version_info[:2], system, sys.maxsize.bit_length() + 1):
        sys.exit(advice)
    if sys.argv[1:2] == ["test"]:
        install("[dev,natural]")
        call(PYTHON, ROOT / "scripts" / "fetch_test_model.py", failure="The test model could not be fetched.")
        return subprocess.call([str(PYTHON), "-m", "pytest", *PYTEST_OPTIONS, *sys.argv[2:]], cwd=ROOT)
    install("[natural]")
    command = [str(PROGRAMS / "voice-magician"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the magician takes Ctrl-C itself
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(1)
