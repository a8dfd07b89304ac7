"""How `demo` ends on each recognizer, over twenty seeds."""

import tempfile
from multiprocessing.pool import ThreadPool
from pathlib import Path
from statistics import median

from benchmarks.report import model_folder, print_table
from tests.support.demos import Demo
from tests.support.program import events_of, run
from tests.support.recordings import give_moonshine

SEEDS = range(20)


def play(recognizer, seed):
    with tempfile.TemporaryDirectory() as home:
        if recognizer == "Moonshine":
            give_moonshine(Path(home))
        model = str(model_folder()) if recognizer == "Vosk" else ""
        env = {"VOICE_MAGICIAN_HOME": home, "VOICE_MAGICIAN_MODEL": model}
        return Demo(events_of(run("demo", "--json", "--voice", "none", "--offline", "--seed", seed, env=env)))


def main():
    rows = []
    with ThreadPool(2) as pool:
        for recognizer in ("Vosk", "Moonshine", "PocketSphinx"):
            demos = pool.starmap(play, [(recognizer, seed) for seed in SEEDS])
            answers = [demo.answers for demo in demos]
            ended_well = sum(demo.ends_well for demo in demos)
            doubts = sum(demo.doubts_of_ready for demo in demos)
            rows.append([recognizer, ended_well, round(median(answers)), max(answers), doubts])
    print_table(["", "Ended well", "Answers, median", "Most", 'Times asked "did you say ready?"'], rows)


if __name__ == "__main__":
    main()
