"""Check that the dependencies resolve to wheels on each supported Python and platform."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
)
REFUSED_BY_RUN_PY = ("3.14", "x86_64-apple-darwin")
# vosk needs srt, which is pure Python but has no wheel.
RESOLVE = ("uv", "pip", "compile", "--quiet", "--only-binary", ":all:", "--no-binary", "srt")


def main() -> int:
    project, failures = Path(__file__).parent.parent / "pyproject.toml", 0
    for python, platform in product(PYTHONS, PLATFORMS):
        if (python, platform) == REFUSED_BY_RUN_PY:
            continue
        target = ["--python", sys.executable, "--python-version", python, "--python-platform", platform]
        command = [sys.executable, "-m", *RESOLVE, *target, str(project)]
        done = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
        )
        chosen = [line for line in done.stdout.splitlines() if line.startswith(("vosk", "pocketsphinx"))]
        print(f"Python {python}, {platform}: {done.stderr if done.returncode else ', '.join(chosen)}")
        failures += done.returncode != 0
    return failures


if __name__ == "__main__":
    sys.exit(main())
