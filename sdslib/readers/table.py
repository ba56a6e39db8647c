def has_header(text: str) -> bool:
    return False
