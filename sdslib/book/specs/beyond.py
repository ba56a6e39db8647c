"""Chapter 07."""

from sdslib.book.parameters import Spec

SPEC = Spec(needs=("01_preprocess",), min_documents=10)
