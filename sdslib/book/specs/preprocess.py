"""Chapter 01."""

from sdslib.book.parameters import Parameter, Spec

SPEC = Spec(
    parameters={
        "limit": Parameter(int, None, "Use only the first so many usable documents.", low=2),
        "kind": Parameter(
            str,
            None,
            "The kind of text, which decides the claims that apply. Unset: as in corpora.yml, "
            "else other.",
            choices=("papers", "patents", "news", "other"),
        ),
        "stemmed": Parameter(bool, True, "Reduce terms to their Porter stems."),
        "min_documents": Parameter(int, 2, "Documents that a term must occur in.", low=1),
        "patent_claims": Parameter(bool, False, "Keep a patent's claims in its text."),
        "patent_summary": Parameter(bool, True, "Keep a patent's Summary section in its text."),
    },
)
