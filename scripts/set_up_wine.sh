#!/usr/bin/env bash
# Puts a Windows Python and the project's dependencies in .cache/wine, for the tests marked `wine`.
# Needs wine, micromamba, binutils, and the .venv that `python3 run.py test` makes.
# Without wine64-preloader, about one start in 250 finds an address that Windows needs already taken.
set -euo pipefail
cd "$(dirname "$0")/.."
folder="$PWD/.cache/wine"
# Many Windows users have an accent and a space in their folder's name.
python="$folder/Zoë M"

if [ ! -e "$python/python.exe" ]; then
    micromamba create --quiet --yes --prefix "$folder/python" --platform win-64 --channel conda-forge python=3.12
    # Wine's WMI hangs the platform module, which can do without it.
    rm "$folder/python/DLLs/_wmi.pyd"
    mv "$folder/python" "$python"
fi
# The stand-in for SAPI speaks with espeakng-loader's build of espeak-ng.
.venv/bin/uv pip install --quiet --python .venv/bin/python --target "$python/Lib/site-packages" \
    --python-version 3.12 --python-platform x86_64-pc-windows-msvc \
    --requirements pyproject.toml --extra natural espeakng-loader

export WINEPREFIX="$folder/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=' LC_ALL=C.UTF-8
random="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
if [ ! -e "$WINEPREFIX/system.reg" ]; then
    wine wineboot --init
    wine winecfg -v win10
    wineserver --wait
fi
# Wine 8 lacks this library, from which pydantic takes its random numbers.
if [ ! -e "$random" ]; then
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$folder/random.def"
    ld -m i386pep --shared -e 0 -o "$random" "$folder/random.def"
fi
