"""Showing a stranger's text without letting it drive the terminal."""

import re

from sdslib.text.spaces import squeeze

CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Characters that move the cursor, break or reorder a line, or that UTF-8 cannot hold."""


def printable(text: str) -> str:
    r"""`text` on one line, with each control character spelled out, as in `\x1b`."""
    return spell_controls(squeeze(text))


def spell_controls(text: str) -> str:
    """`text` with its spaces as they are and every control character spelled out."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
