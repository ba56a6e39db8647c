"""Chapter 07."""

from sdslib.book.parameters import Parameter, Spec

SPEC = Spec(
    needs=("01_preprocess",),
    min_documents=10,
    parameters={
        "words": Parameter(
            int,
            None,
            "Every summary's word ceiling. Unset: as in corpora.yml, else the median abstract.",
            low=1,
        ),
        "n_folds": Parameter(int, 5, "Folds of the cross-validation by document.", low=2, high=10),
        "peer_sample": Parameter(
            int,
            30,
            "Documents that sumy's four methods are scored on. Two of them are quadratic.",
            low=2,
        ),
        "ablation_sample": Parameter(
            int, 300, "Documents that the ablation trains and tests on.", low=10
        ),
    },
)
