"""Chapter 08."""

from sdslib.book.parameters import Spec

SPEC = Spec(reads_all_tables=True)
