"""White space."""


def squeeze(text: str) -> str:
    """`text` with each run of white space as one space, and none at the ends."""
    # Most text has single spaces already, and looking is quicker than splitting.
    return text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())
