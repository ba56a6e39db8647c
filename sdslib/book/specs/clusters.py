"""Chapter 03."""

from sdslib.book.parameters import Spec

SPEC = Spec(needs=("01_preprocess",))
