"""A loudspeaker in a room, as a filter on 16-bit sound from standard input to standard output.

It takes a file of settings, which it reads again whenever that changes: `response`, `delay` and `drive`.
"""

import sys
from pathlib import Path

import numpy as np

FRAME = 160


def main(settings):
    read_at, ringing = None, np.zeros(3 * 16000, np.float32)
    while data := sys.stdin.buffer.read(2 * FRAME):
        if (changed_at := settings.stat().st_mtime_ns) != read_at:
            read_at, room = changed_at, dict(np.load(settings))
        played = np.frombuffer(data, "<i2").astype(np.float32) / 32768
        if played.any():
            drive = float(room["drive"]) or 1e-3
            echo = np.convolve(np.tanh(played * drive) / np.tanh(drive), room["response"])
            ringing[int(room["delay"]) :][: len(echo)] += echo
        sys.stdout.buffer.write((np.clip(ringing[:FRAME], -1, 1) * 32767).astype("<i2").tobytes())
        sys.stdout.buffer.flush()
        ringing = np.concatenate([ringing[FRAME:], np.zeros(FRAME, np.float32)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
