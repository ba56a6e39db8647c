"""JSON Lines: one object a line."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from sdslib.readers.record import Record
from sdslib.readers.streams import lines


def split(stream: BinaryIO, record: Record) -> Iterator[Record]:
    """A record for each line of `stream` that is not blank."""
    return rows(lines(stream), record)


def rows(text: Iterable[str], record: Record) -> Iterator[Record]:
    """A record for each of these lines that is not blank."""
    filled = ((place, line.strip()) for place, line in enumerate(text, 1) if not line.isspace())
    for number, (place, line) in enumerate(filled, 1):
        yield record.part(f"line {place}", number)._replace(format="row", payload=line.encode())
