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
        "papers_sample": Parameter(
            int,
            400,
            "The papers' learners are scored on the first folds with so many documents.",
            low=1,
        ),
        "peer_sample": Parameter(
            int,
            30,
            "Documents that sumy's four methods are scored on. Two of them are quadratic.",
            low=2,
        ),
        "ablation_sample": Parameter(
            int, 200, "Documents that the ablation trains and tests on.", low=10
        ),
    },
)
