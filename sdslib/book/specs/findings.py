"""Chapter 08."""

from sdslib.book.parameters import Parameter, Spec

SPEC = Spec(
    reads_all_tables=True,
    parameters={
        "shown_corpora": Parameter(
            str,
            None,
            "The corpora to compare. Unset: all with tables but az and uspto-samples.",
            many=True,
        ),
        "shown_rouge": Parameter(
            str,
            "rouge1",
            "The measure by which summarizers are compared.",
            choices=("rouge1", "rouge2", "rouge_lsum"),
        ),
    },
)
