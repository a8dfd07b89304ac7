"""Where this process's sound really comes out. On Linux, any of ALSA's names may lead to any device."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from voice_magician.audio.finding import Device


def _through_a_server() -> list[str]:
    """PulseAudio and PipeWire both answer."""
    with suppress(OSError):  # their library is not installed
        import pulsectl

        with suppress(pulsectl.PulseError), pulsectl.Pulse("voice-magician", connect=False) as server:
            server.connect(autospawn=False, timeout=2)
            return [
                f"sink {stream.sink}"
                for stream in server.sink_input_list()
                if stream.proplist.get("application.process.id") == str(os.getpid())
            ]
    return []


def _straight_to_a_card() -> list[str]:
    opened = (descriptor.resolve() for descriptor in Path("/proc/self/fd").glob("*"))
    return [str(file) for file in opened if file.match("/dev/snd/pcm*p")]


def may_be_one(first: Device, second: Device) -> bool:
    """Whether two outputs could be heard in one place. Both must be open, and no others."""
    routes = _through_a_server() + _straight_to_a_card() if sys.platform == "linux" else []
    if len(routes) == 2:
        return routes[0] == routes[1]
    return first.identity == second.identity or None in (first.identity, second.identity)
