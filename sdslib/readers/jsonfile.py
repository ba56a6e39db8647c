"""A .json file: one object, an array of objects, or JSON Lines under another name."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from sdslib.errors import InputError
from sdslib.readers import limits
from sdslib.readers.jsonl import rows
from sdslib.readers.record import Record
from sdslib.readers.streams import joined, lines

_GAP = re.compile(r"[\s,]*")


def split(stream: BinaryIO, record: Record) -> Iterator[Record]:
    """A record for each object. Only JSON Lines streams; the others are read whole."""
    text = lines(stream)
    start = list(islice(text, 4))
    whole_objects = [line for line in map(str.strip, start) if line[:1] + line[-1:] == "{}"]
    if len(whole_objects) > 1 and "".join(start).lstrip().startswith("{"):
        yield from rows(chain(start, text), record)
    elif (whole := joined(chain(start, text)).strip()).startswith("["):
        yield from _items(whole, record)
    elif whole:
        yield record._replace(format="row", payload=whole.encode())


def _items(array: str, record: Record) -> Iterator[Record]:
    """The items one by one, so that those before a fault are not lost."""
    decoder = json.JSONDecoder(strict=False)
    number = 0
    end = 1
    while (gap := _GAP.match(array, end)) and array[gap.end() : gap.end() + 2] != "]":
        number += 1
        try:
            _, end = decoder.raw_decode(array, gap.end())
        except ValueError as error:
            raise InputError(f"is not valid JSON from item {number} on ({error})") from None
        except RecursionError:
            raise limits.too_deep() from None
        payload = array[gap.end() : end].encode()
        yield record.part(f"item {number}", number)._replace(format="row", payload=payload)
