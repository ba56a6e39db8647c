"""Chapter 02."""

from sdslib.book.parameters import Parameter, Spec

SAMPLE_SENTENCES = Parameter(
    int, 100_000, "Side studies take random documents up to so many sentences.", low=1000
)

SPEC = Spec(
    needs=("01_preprocess",),
    parameters={
        "marcu_weighting": Parameter(
            str, "tfidf", "How Marcu's method weighs a term.", choices=("tfidf", "tf")
        ),
        "marcu_direction": Parameter(
            str,
            "delete",
            "Start from every sentence and delete, or from none and add.",
            choices=("delete", "add"),
        ),
        "marcu_min_cosine": Parameter(
            float,
            0.25,
            "The cosine with some abstract sentence that a sentence needs to stay. 0 keeps all.",
            low=0,
            high=1,
        ),
        "noun_bonus": Parameter(
            float, 1.0, "Extra points for a shared noun in Banko's method.", low=0, high=100
        ),
        "sample_sentences": SAMPLE_SENTENCES,
    },
)
