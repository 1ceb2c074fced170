"""Makes standard output safe to redirect: to a file in a code page, or onto a full disk."""

import codecs
import io
import sys

PLAIN_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "x", "≥": ">=", "≤": "<=", "≈": "~", "→": "->", "·": "-", "…": "..."}
    | {"“": '"', "”": '"', "‘": "'", "’": "'", "\N{NO-BREAK SPACE}": " ", "\N{NARROW NO-BREAK SPACE}": " "}
)


def prepare_streams() -> None:
    codecs.register_error("plain_signs", _in_plain_signs)
    if isinstance(getattr(sys.stdout, "buffer", None), io.FileIO):
        # Unbuffered, as under PYTHONUNBUFFERED, Python takes a partial write for a whole one.
        sys.stdout = open(sys.stdout.fileno(), "w", encoding=sys.stdout.encoding, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain_signs")


def _in_plain_signs(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(PLAIN_SIGNS)
    return plain.encode("ascii", "backslashreplace").decode(), error.end
