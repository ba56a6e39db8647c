"""Chapter 06."""

from sdslib.book.parameters import Parameter, Spec
from sdslib.book.specs.alignment import SAMPLE_SENTENCES

SPEC = Spec(
    needs=("02_alignment",),
    min_documents=10,
    parameters={
        "paper2_alignment": Parameter(
            str,
            None,
            "The aligner whose labels paper 2's learners use. Unset: marcu for news, else banko.",
            choices=("banko", "marcu", "rouge"),
        ),
        "cue_phrases": Parameter(
            bool, None, "Mine cue phrases and use their bit. Unset: yes, except for news."
        ),
        "polynomial_coef0": Parameter(
            float,
            0.0,
            "The constant in the polynomial kernel. LIBSVM's default is 0; the paper prints 1.",
            low=0,
            high=10,
        ),
        "svm_nu": Parameter(
            float,
            0.2,
            "The SVM's ν in the example and in the test by document.",
            low=0.01,
            high=0.99,
        ),
        "sample_sentences": SAMPLE_SENTENCES,
    },
)
