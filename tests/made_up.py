"""Invented reports whose summaries paraphrase their findings, for tests that need to train."""

import random
from functools import cache

from sdslib import Summarizer
from sdslib.readers import document_from

THINGS = """bridge orchard furnace harbour canal turbine quarry beehive glacier vineyard tunnel kiln
    lighthouse windmill reservoir meadow foundry aqueduct granary sawmill""".split()  # noqa: SIM905
MEASURES = """weight moisture noise yield pressure colour cost wear height warmth salinity speed
    density acidity strength""".split()  # noqa: SIM905
CAUSES = """frost shade traffic rainfall drainage polish gravel wind ash sunlight moss tar lime
    smoke sand""".split()  # noqa: SIM905
FILLERS = [
    "The crew carried {n} crates of {cause} past the old {thing} before lunch.",
    "A visitor asked about the {measure} of the {thing} on day {n}.",
    "Readings of {measure} were written in notebook {n} and kept near the {thing}.",
    "Some {cause} was cleared from path {n} while the others waited.",
    "Nobody had checked the {thing} for {cause} in the last {n} weeks.",
]


def made_up_corpus(count, seed=0):
    chance = random.Random(seed)

    def filler():
        return chance.choice(FILLERS).format(
            n=chance.randrange(2, 900),
            cause=chance.choice(CAUSES),
            thing=chance.choice(THINGS),
            measure=chance.choice(MEASURES),
        )

    rows = []
    for number in range(count):
        thing = chance.choice(THINGS)
        cause, other = chance.sample(CAUSES, 2)
        measure, second = chance.sample(MEASURES, 2)
        sentences = [filler() for _ in range(chance.randrange(16, 26))]
        for finding in (
            f"We show that {cause} sharply raises the {measure} of every {thing} in the valley.",
            f"In conclusion, {other} lowers the {second} of a {thing} within one season.",
        ):
            sentences.insert(chance.randrange(3, len(sentences)), finding)
        paragraphs = [" ".join(sentences[at : at + 4]) for at in range(0, len(sentences), 4)]
        rows.append(
            {
                "id": f"report-{number}",
                "title": f"How {cause} changes a {thing}",
                "text": "\n\n".join(paragraphs),
                "summary": f"Here {cause} sharply raises the {measure} of every {thing}. "
                f"By contrast {other} lowers the {second} of a {thing} within one season.",
            }
        )
    return rows


def made_up_documents(count, seed=0):
    return [
        document_from(row["text"], row["summary"], row["title"], row["id"])
        for row in made_up_corpus(count, seed)
    ]


@cache
def trained(method):
    return Summarizer(method).fit(made_up_documents(40))
