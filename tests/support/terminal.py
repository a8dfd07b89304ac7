"""A shell with job control, in a pseudo-terminal, as a person has it."""

import os
import re
import select
import shlex
import subprocess
import time

from tests.support.program import COMMAND, PATIENCE

PROMPT = "shell>"


class Terminal:
    """The shell is sh, which unlike bash does not put the terminal right after a program."""

    def __init__(self, env=None):
        self._keys, self._device = os.openpty()
        self.at_first, self.screen, self._read_to = self.modes(), "", 0
        self.shell = subprocess.Popen(
            ["setsid", "--ctty", "sh", "-i"],
            env=os.environ | {"PS1": PROMPT, "NO_COLOR": "1"} | (env or {}),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self._device),
        )
        self.wait_for(PROMPT)

    def modes(self):
        import termios

        return termios.tcgetattr(self._device)

    def press(self, keys):
        os.write(self._keys, keys.encode())

    def start(self, *arguments):
        self.press(shlex.join([*COMMAND, *map(str, arguments)]) + "\n")

    def wait_for(self, pattern):
        """Gives all that appeared since the last wait, up to the end of this."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.compile(pattern).search(self.screen, self._read_to)):
            assert select.select([self._keys], [], [], max(0, deadline - time.monotonic()))[0], self.screen
            self.screen += os.read(self._keys, 4096).decode(errors="replace")
        shown, self._read_to = self.screen[self._read_to : found.end()], found.end()
        return shown

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        os.close(self._keys)  # hangs up
        os.close(self._device)
        self.shell.wait(10)
        assert failure or "unexpected failure" not in self.screen
