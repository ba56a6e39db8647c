"""Bytes to text, however the text was saved."""

from sdslib.errors import InputError


def decode(data: bytes) -> str:
    """The text in `data`, without a byte order mark and with its line endings as they are."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return data.decode("utf-16", "replace")
    if b"\0" in data:
        raise InputError("it is a binary file, not text")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
