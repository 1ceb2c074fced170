"""File names and arguments, read the same in every locale."""

import os


def as_typed(text: str) -> str:
    """Python decodes them by the locale, and an ASCII one garbles what is nearly always UTF-8."""
    try:
        return os.fsencode(text).decode("utf-8")
    except UnicodeError:
        return text
