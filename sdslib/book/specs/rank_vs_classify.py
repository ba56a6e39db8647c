"""Chapter 05."""

from sdslib.book.parameters import Spec

SPEC = Spec(needs=("04_features",), min_documents=10)
