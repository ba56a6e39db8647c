"""Chapter 05."""

from sdslib.book.parameters import Parameter, Spec
from sdslib.book.specs.alignment import SAMPLE_SENTENCES

SPEC = Spec(
    needs=("04_features",),
    min_documents=10,
    parameters={
        "n_splits": Parameter(int, 20, "Random splits into training and test documents.", low=2),
        "training_share": Parameter(
            float, 0.42, "The share of the documents that a split trains on.", low=0.01, high=0.5
        ),
        "scaling_steps": Parameter(int, 20_000, "The most steps of iterative scaling.", low=1),
        "query": Parameter(
            str,
            None,
            "A query for the example document. Unset: the last sentence of its abstract.",
        ),
        "sample_sentences": SAMPLE_SENTENCES,
    },
)
