"""Chapter 03."""

from sdslib.book.parameters import Parameter, Spec
from sdslib.book.specs.alignment import SAMPLE_SENTENCES

SPEC = Spec(
    needs=("01_preprocess",),
    parameters={
        "n_clusters": Parameter(
            int, None, "The number of word clusters. Unset: one for every 100 terms.", low=2
        ),
        "cluster_smoothing": Parameter(
            float,
            None,
            "The count added to every sentence in every cluster. Unset: half the mean count.",
            low=1e-6,
            high=1000,
        ),
        "cluster_start": Parameter(
            str,
            "cooccurrence",
            "The clusters that classification EM starts from.",
            choices=("cooccurrence", "random"),
        ),
        "sample_sentences": SAMPLE_SENTENCES,
    },
)
