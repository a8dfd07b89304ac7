"""Libraries of compiled code: what stops one from loading on a machine, and the cure."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voice_magician.errors import MagicianError, cure


class WillNotLoad(MagicianError):
    """A library cannot run on this machine as it is."""


def refusal(package: str, error: Exception) -> WillNotLoad:
    reinstall = f"Run: pip install --force-reinstall {package}"
    advice = cure(
        "On a Raspberry Pi, use the 64-bit system and run: sudo apt install libatomic1"
        if "libatomic" in str(error)
        else reinstall,
        reinstall,
        # Python brings the C runtime, but not the C++ one that these libraries were built against.
        reinstall
        if isinstance(error, ModuleNotFoundError)
        else "Install the Microsoft Visual C++ Redistributable: winget install Microsoft.VCRedist.2015+.x64",
    )
    return WillNotLoad(f"{package.capitalize()} will not load: {str(error).rstrip('. ')}.", f"{advice}.")


@contextmanager
def loading(package: str) -> Iterator[None]:
    """Goes round the import of this package."""
    # onnxruntime reports to Microsoft over the network, unless it finds this as it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        yield
    except (ImportError, OSError) as error:
        raise refusal(package, error) from error


def damaged(folder: Path) -> MagicianError:
    return MagicianError(
        f"The model in {folder} is damaged or incomplete.",
        f"Run: voice-magician models download {folder.name}",
    )


def session(model: Path) -> Any:
    """An onnxruntime session that leaves the other core, and the memory, to the rest of the show."""
    with loading("onnxruntime"):
        import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    # More threads would spin while they wait, and starve the sound.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # it would keep all that the longest turn ever took
    # Otherwise Moonshine's largest matrix is unpacked again at every step, which takes most of the time.
    options.add_session_config_entry("session.disable_quant_qdq", "1")
    options.add_session_config_entry("session.disable_prepacking", "1")  # it would hold the weights twice
    try:
        return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    except Exception as error:  # its errors share no other base
        raise damaged(model.parent) from error


def give_back_memory() -> None:
    """glibc keeps what was freed after a model was loaded or run, unless it is asked."""
    import ctypes

    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def release_standard_input() -> int:
    """Gives a copy of standard input for a thread to wait on, and puts nothing in its place.

    On Windows a library that is loading touches standard input, and hangs while another thread is reading it.
    """
    copy, nothing = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return copy
