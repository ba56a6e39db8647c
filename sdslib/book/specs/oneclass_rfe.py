"""Chapter 06."""

from sdslib.book.parameters import Spec

SPEC = Spec(needs=("02_alignment",), min_documents=10)
