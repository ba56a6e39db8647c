"""The bundled model beside the untrained summarizers."""

import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.inputs import papers
from benchmarks.process import SDS, measure
from benchmarks.report import Run, table
from sdslib.atomic import write_atomically
from sdslib.catalog import describe
from sdslib.measures.intervals import Interval, mean_interval, paired_gain
from sdslib.measures.rouge import rouge

NAMES = {
    "sds": "sds",
    "luhn": "sumy Luhn",
    "lsa": "sumy LSA",
    "textrank": "sumy TextRank",
    "lexrank": "sumy LexRank",
    "summa": "summa",
}


class Timing(NamedTuple):
    """The CPU seconds that the summaries took after a warm-up, and the whole process's peak."""

    cpu: float
    megabytes: float
    summaries: list[list[str]]


def time_texts(
    run: Run, name: str, texts: Sequence[str], warm_up: str, words: int | None
) -> Timing:
    """Run one of `NAMES` on the texts."""
    order = json.dumps({"name": name, "words": words, "warm_up": warm_up, "texts": texts})
    script = Path(__file__).with_name("contestant.py")
    cost = measure(run.scratch, sys.executable, "-P", script, feed=[order.encode()])
    return Timing(megabytes=cost.megabytes, **json.loads(cost.output.read_bytes()))


def against_peers(run: Run) -> str:
    """Time, memory and ROUGE of each summarizer on the same papers, and the README's figure."""
    corpus, (warm_up, *rest) = papers(8 if run.small else None)
    sample = rest[::3]  # Some peers take a time that is quadratic in a paper's length.
    words = describe(corpus).parameters["words"]
    texts, abstracts = [paper.text for paper in sample], [paper.abstract for paper in sample]
    timings = {name: time_texts(run, name, texts, warm_up.text, words) for name in NAMES}
    scores = {
        name: 100 * np.array(list(map(rouge, timing.summaries, abstracts)))
        for name, timing in timings.items()
    }
    rates = {name: len(sample) / timing.cpu for name, timing in timings.items()}
    rows = []
    for name, timing in timings.items():
        gain = paired_gain(scores["sds"][:, 0], scores[name][:, 0])
        against = [
            f"{rates['sds'] / rates[name]:.1f}×",
            "{:+.1f} ({:+.1f} to {:+.1f})".format(*gain),
        ]
        rows.append(
            [NAMES[name], f"{rates[name]:.1f}", f"{timing.megabytes:.0f}"]
            + [f"{mean:.1f}" for mean in scores[name].mean(axis=0)]
            + (["", ""] if name == "sds" else against)
        )
    header = ["Summarizer", "Papers a second", "Peak MB", "ROUGE-1", "ROUGE-2", "ROUGE-Lsum"]
    header += ["Speed of sds", "ROUGE-1 lead of sds (95% interval)"]
    setting = f"{len(sample)} papers of {corpus} (every third), at most {words} words"
    if corpus == "plos":
        setting += ". Warning: sds was trained on these, so its ROUGE is too high"
    if run.docs:
        quality = {name: mean_interval(score[:, 0]) for name, score in scores.items()}
        write_atomically(
            run.docs / "images" / "quality-speed.png", _figure(rates, quality, setting)
        )
    return f"{setting}.\n\n{table(header, rows)}"


def _figure(rates: dict[str, float], quality: dict[str, Interval], setting: str) -> bytes:
    import seaborn
    from matplotlib.figure import Figure

    seaborn.set_theme(style="whitegrid")
    figure = Figure(figsize=(7.5, 4.4), layout="constrained")
    axes = figure.subplots()
    by_speed = sorted(rates, key=rates.__getitem__)
    for name, (score, low, high) in quality.items():
        is_ours = name == "sds"
        colour = "#c25e00" if is_ours else "#52606d"
        point = rates[name], score
        axes.vlines(rates[name], low, high, color=colour, linewidth=1.2)
        axes.scatter(*point, s=110 if is_ours else 45, color=colour, zorder=3)
        # Neighbours take turns above and below, so that their names do not collide.
        above = by_speed.index(name) % 2
        axes.annotate(
            NAMES[name],
            (rates[name], high if above else low),
            xytext=(0, 4 if above else -4),
            textcoords="offset points",
            ha="center",
            va="bottom" if above else "top",
            color=colour,
            size=12 if is_ours else 10,
            weight="bold" if is_ours else "normal",
        )
    axes.set(xscale="log", xlabel="Papers a second on one core (log scale)")
    axes.set(ylabel="ROUGE-1 F1, with 95% interval")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter("")
    axes.margins(0.12, 0.14)
    others = [name for name in rates if name != "sds"]
    gain = quality["sds"].estimate - max(quality[name].estimate for name in others)
    speed = rates["sds"] / max(rates[name] for name in others)
    figure.suptitle(
        f"sds: {gain:+.1f} points on the best peer, at {speed:.1f} times the speed of the fastest",
        size=13,
        weight="bold",
    )
    axes.set_title(setting, size=9)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=150)
    return picture.getvalue()


def whole_process(run: Run) -> str:
    """One paper from the start of Python to its end."""
    corpus, documents = papers(9 if run.small else None)
    paper = sorted(documents, key=lambda document: len(document.text))[len(documents) // 2]
    file = run.scratch / "paper.txt"
    file.write_text(paper.text, encoding="utf-8")
    commands = {
        "`sds summarize`": (*SDS, "summarize", file, "--sentences", 5),
        "sumy Luhn": (sys.executable, "-P", Path(__file__).with_name("sumy_luhn.py"), file),
    }
    repeats = run.size(7, 1)
    # In turns, so that a busy moment slows both. The first turn only fills the disk cache.
    turns = [[measure(run.scratch, *c) for c in commands.values()] for _ in range(repeats + 1)][1:]
    costs = list(zip(*turns, strict=True))
    seconds = [median(cost.seconds for cost in own) for own in costs]
    rows = [
        [name, f"{time:.2f}", f"{time / seconds[1]:.2f}", f"{own[0].megabytes:.0f}"]
        for name, time, own in zip(commands, seconds, costs, strict=True)
    ]
    return (
        f"The {corpus} paper of median length ({len(paper.sentences)} sentences) as a text file;"
        f" the median of {repeats} runs.\n\n"
        + table(["Process", "Seconds", "Against sumy", "Peak MB"], rows)
    )
