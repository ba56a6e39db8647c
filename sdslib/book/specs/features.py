"""Chapter 04."""

from sdslib.book.parameters import Spec

SPEC = Spec(needs=("02_alignment", "03_clusters"))
