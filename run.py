"""Sets up .venv with nothing but Python, then runs the magician, or with `test`, the tests.

python run.py [ARGUMENTS]
python run.py test [PYTEST ARGUMENTS]
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"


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


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("voice-magician needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        install("[dev,natural]")
        call(PYTHON, ROOT / "scripts" / "fetch_test_model.py", failure="The test model could not be fetched.")
        return subprocess.call([str(PYTHON), "-m", "pytest", "--numprocesses=2", *sys.argv[2:]], cwd=ROOT)
    install("")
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
