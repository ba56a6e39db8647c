"""What all commands share: how they write, and how they read a count."""

import argparse
import io
import sys
from contextlib import suppress

from sdslib.errors import InputError
from sdslib.text.printable import spell_controls


def prepare_streams() -> None:
    """Files and pipes get UTF-8 in any locale. A terminal gets escapes for what it cannot show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def write(text: str) -> None:
    """Put a result on standard output at once, so that whatever reads it need not wait."""
    if sys.stdout is None:
        raise InputError("standard output: cannot be written: it is closed")
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"standard output: cannot be written: {error.strerror}") from None


def say(message: object) -> None:
    """Put one line on standard error, above the progress bar if there is one."""
    if sys.stderr is None:
        return
    line = f"sds: {spell_controls(' '.join(str(message).splitlines()))}"
    with suppress(OSError):  # A message that nobody reads must not cost the results.
        if "tqdm" in sys.modules and sys.stderr.isatty():
            line = "\r\x1b[K" + line
        print(line, file=sys.stderr, flush=True)


def count(text: str) -> int:
    """An argument that is a whole number, 1 or more."""
    with suppress(ValueError):
        if int(text) >= 1:
            return int(text)
    raise argparse.ArgumentTypeError(f"needs a whole number, 1 or more, not {text!r}")
