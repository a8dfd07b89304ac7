"""Single answers and stray sounds, beside the usual loop and the stand-by. Draws docs/hearing.svg."""

from functools import cache
from multiprocessing import Pool
from typing import NamedTuple

from benchmarks import corpus
from benchmarks.peers import UsualLoop, usual_answer
from benchmarks.report import CACHE, ROOT, model_folder, percent, print_table
from voice_magician.cli.hear import understood
from voice_magician.dialogue.events import plain
from voice_magician.hearing.ears import Ears
from voice_magician.hearing.recordings import as_from_a_microphone
from voice_magician.hearing.sound import as_pcm
from voice_magician.hearing.sphinx_recognizer import SphinxRecognizer
from voice_magician.hearing.vosk_recognizer import VoskRecognizer

CONDITIONS = ("clean", "babble", "room")
STRAYS = ("words", "talk", "noise")


class Trial(NamedTuple):
    kind: str
    condition: str
    clip: corpus.Clip
    truth: object
    ours: object = None
    sure: bool = False
    usual: object = None
    stand_by: object = None


@cache
def listeners():
    return Ears(VoskRecognizer(model_folder(), CACHE)), UsualLoop(model_folder()), Ears(SphinxRecognizer())


def run(trial):
    ears, usual, stand_by = listeners()
    sound = corpus.heard_in(trial.condition, trial.clip)
    heard = as_from_a_microphone(sound, corpus.RATE)
    ours = understood(ears, heard, trial.kind)
    return trial._replace(
        ours=ours["value"],
        sure=ours["sure"],
        usual=plain(usual_answer(usual.text(as_pcm(sound), trial.kind), trial.kind)),
        stand_by=understood(stand_by, heard, trial.kind)["value"],
    )


def answer_row(trials):
    held_out = [trial for trial in trials if trial.clip.half == "B"]

    def right(listener, among=trials):
        return percent(getattr(trial, listener) == trial.truth for trial in among)

    def wrong(listener):
        return sum(getattr(trial, listener) not in (trial.truth, None) for trial in trials)

    return [
        *(len(trials), right("ours"), right("ours", held_out)),
        percent(trial.sure and trial.ours == trial.truth for trial in trials),
        percent(trial.sure and trial.ours == trial.truth for trial in held_out),
        " + ".join(
            str(sum(t.sure and t.ours != t.truth for t in trials if t.clip.half == half)) for half in "AB"
        ),
        *(right("usual"), wrong("usual"), right("stand_by")),
    ]


def stray_row(trials):
    held_out = [trial for trial in trials if trial.clip.half == "B"]

    def taken(listener, among=trials):
        return percent(getattr(trial, listener) is not None for trial in among)

    sure = [percent(trial.sure for trial in among) for among in (trials, held_out)]
    return [len(trials), taken("ours"), taken("ours", held_out), *sure, taken("usual"), taken("stand_by")]


def plot(answers, strays):
    import matplotlib.pyplot as plt

    plt.rcParams.update(
        {"svg.fonttype": "none", "font.size": 9, "axes.spines.top": False, "axes.spines.right": False}
    )
    figure, panels = plt.subplots(1, 2, figsize=(10, 4.2), layout="constrained")
    charts = (
        ("Answers heard right, %", answers, (3, 8, 10)),
        ("Other sounds taken as an answer, %", strays, (3, 7, 8)),
    )
    for panel, (title, rows, columns) in zip(panels, charts, strict=True):
        for place, (name, colour) in enumerate(
            (("voice-magician", "#5b3fc4"), ("usual loop", "#d99a22"), ("stand-by", "#b5b5b5"))
        ):
            heights = [index + (place - 1) * 0.27 for index in range(len(rows))]
            panel.barh(heights, [row[columns[place]] for row in rows], 0.27, color=colour, label=name)
        panel.set(
            title=title,
            xlim=(0, 100),
            yticks=range(len(rows)),
            yticklabels=[f"{row[0]}: {row[1]}" for row in rows],
        )
        panel.invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(ROOT / "docs" / "hearing.svg", metadata={"Date": None})


def main():
    cells = {
        (condition, kind): [
            Trial(kind, condition, clip, plain(value)) for clip, value in corpus.answers(kind)
        ]
        for condition in CONDITIONS
        for kind in corpus.KINDS
    } | {
        (group, kind): [Trial(kind, group, clip, None) for clip in corpus.strays(group)]
        for group in STRAYS
        for kind in corpus.KINDS[1:]
    }
    with Pool() as pool:
        cells = {cell: pool.map(run, trials) for cell, trials in cells.items()}
    answers = [[*cell, *answer_row(trials)] for cell, trials in cells.items() if cell[0] in CONDITIONS]
    columns = [
        "Right",
        "B",
        "Right and sure",
        "B",
        "Wrong and sure, A + B",
        "Usual: right",
        "Usual: wrong",
        "Stand-by: right",
    ]
    print_table(["Condition", "Kind", "Clips", *columns], answers)
    strays = [[*cell, *stray_row(trials)] for cell, trials in cells.items() if cell[0] in STRAYS]
    print_table(
        ["Sound", "Asked for", "Clips", "Taken", "B", "Sure", "B", "Usual: taken", "Stand-by: taken"],
        strays,
    )
    plot(answers, strays)


if __name__ == "__main__":
    main()
