"""Chapter 04."""

from sdslib.book.parameters import Parameter, Spec
from sdslib.book.specs.alignment import SAMPLE_SENTENCES

SPEC = Spec(
    needs=("02_alignment", "03_clusters"),
    parameters={
        "lca_sentences": Parameter(int, 10, "Sentences near the title that LCA reads.", low=1),
        "lca_words": Parameter(int, 10, "Frequent words that LCA takes from them.", low=1),
        "frequent_words": Parameter(
            int, 10, "Frequent words that Title+MFT and GenericMFT take.", low=1
        ),
        "words_per_cluster": Parameter(
            int,
            (1, 10, 25, 50, 100, 200, 400),
            "The mean sizes of cluster that the sweep tries.",
            low=1,
            many=True,
        ),
        "sample_sentences": SAMPLE_SENTENCES,
    },
)
