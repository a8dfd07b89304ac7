"""Time to reply on a stage, with ten audience pages open in Chromium and with none, turn and turn about."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import corpus
from benchmarks.report import print_table
from benchmarks.speed import at_the_fourth_card, card_clips, ours
from tests.support.recordings import give_further_models
from tests.support.sound_server import SoundServer

_ROUNDS, _CARDS_A_ROUND, _PAGES = 2, 6, 10


def main():
    clips = [corpus.samples(clip) for clip in card_clips(_ROUNDS * _CARDS_A_ROUND)]
    times = {0: [], _PAGES: []}
    with SoundServer() as server, tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server.hum()
        give_further_models(Path(home))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        (set_list := Path(home) / "list.toml").write_text('[[act]]\ntrick = "five-cards"\n')
        with ours(server, home, "stage", set_list, "--port", 0, "--rate", 450) as program:
            url = program.next("serving")["audience"]
            program.next("ask")
            program.answer("yes")
            time_replies = at_the_fourth_card(server, program, first_line="")
            for turn in range(_ROUNDS):
                for count in times:
                    context = browser.new_context()
                    for _ in range(count):
                        context.new_page().goto(url)
                    times[count] += time_replies(clips[turn::_ROUNDS])
                    context.close()
    medians = {count: np.median(seconds) for count, seconds in times.items()}
    rows = [
        [count, len(times[count]), f"{median:.3f} s", f"{median / medians[0]:.2f}"]
        for count, median in medians.items()
    ]
    print_table(["Pages open", "Replies", "Median", "Against none"], rows)


if __name__ == "__main__":
    main()
