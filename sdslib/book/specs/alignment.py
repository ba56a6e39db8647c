"""Chapter 02."""

from sdslib.book.parameters import Spec

SPEC = Spec(needs=("01_preprocess",))
