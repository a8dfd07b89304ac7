"""Everyday words, typed and in three synthetic voices, CLINC's lines, and bystanders' talk. Needs flite.

With --beside FOLDER, a checkout of an earlier commit is given the same lines.
"""

import argparse
import hashlib
import pickle
import subprocess
import sys
from multiprocessing import Pool
from pathlib import Path

from benchmarks import corpus, situations
from benchmarks.report import CACHE, ROOT, percent, print_table

VOICES = ("rms", "awb", "slt")
_SPOKEN_LINES = 150


def recording(text, voice):
    path = CACHE / "everyday" / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
    return path


def play(checkout, trials):
    """In a process that imports the program from that checkout."""
    command = [sys.executable, str(ROOT / "benchmarks" / "everyday_player.py"), str(checkout)]
    given = pickle.dumps([(situations.WAYS_THERE[wording.situation], inputs) for wording, inputs in trials])
    turns = pickle.loads(subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout)
    return [
        situations.outcome(trial[0], *turn)
        for trial, each in zip(trials, turns, strict=True)
        for turn in each
    ]


def typed(wordings):
    return [(wording, [wording.said]) for wording in wordings]


def spoken(wordings):
    """Each of an even sample, in every voice."""
    sample = [wordings[index * len(wordings) // _SPOKEN_LINES] for index in range(_SPOKEN_LINES)]
    return [(wording, [recording(wording.said, voice)]) for wording in sample for voice in VOICES]


def talk():
    """Ten pieces in a row at each question, because misses add up."""
    pieces = [corpus.heard_in("clean", clip) for clip in corpus.strays("talk")]
    places = [*situations.WAYS_THERE] * 2
    return [
        (situations.Wording(places[index], "", "none"), (pieces * 2)[index * 10 :][:10])
        for index in range(len(pieces) // 5)
    ]


def shares(outcomes):
    meant = [each for each in outcomes if each.wording.means != "none"]
    strays = [each for each in outcomes if each.wording.means == "none"]
    of_meant = (
        [
            percent(each.is_right for each in meant),
            percent(each.is_right and not each.is_asked_about for each in meant),
        ]
        if meant
        else ["", ""]
    )
    of_strays = (
        [
            percent(each.changes_something for each in strays),
            percent(each.is_answered for each in strays),
        ]
        if strays
        else ["", ""]
    )
    return [
        len(outcomes),
        *of_meant,
        f"{percent(each.is_wrong_unasked for each in outcomes):.2f}",
        *of_strays,
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    parser.add_argument("--set", default="held-out", help="of benchmarks/wordings")
    parser.add_argument("--only", nargs="*", help="these rows")
    parser.add_argument("--misses", action="store_true", help="print each line that went wrong")
    options = parser.parse_args()
    wordings = situations.everyday(options.set)
    trials = {
        "typed": lambda: typed(wordings),
        "spoken": lambda: spoken([wording for wording in wordings if wording.means != "none"]),
        **{
            f"CLINC-{half}": lambda half=half: typed(each for each in situations.clinc() if each.half == half)
            for half in "AB"
        },
        "talk": talk,
    }
    rows = []
    with Pool(2) as pool:
        for name in options.only or trials:
            given = trials[name]()
            for checkout in filter(None, (ROOT, options.beside)):
                halves = pool.starmap(play, [(checkout, given[start::2]) for start in (0, 1)])
                outcomes = [each for half in halves for each in half]
                rows.append([name, "now" if checkout is ROOT else "beside", *shares(outcomes)])
                for each in outcomes if options.misses else ():
                    if not each.is_right:
                        print(
                            *each.wording,
                            "->",
                            each.heard,
                            each.taken_as,
                            "?" * each.is_asked_about,
                            sep=" | ",
                        )
    heading = [
        "Lines",
        "Right",
        "With no question",
        "Wrong, and acted on",
        "Strays taken",
        "Strays answered",
    ]
    print_table(["", "Commit", *heading], rows)


if __name__ == "__main__":
    main()
