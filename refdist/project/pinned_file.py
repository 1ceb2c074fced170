"""A source's file, and how it differs from what evidence says of it."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from refdist.base.problems import quote
from refdist.format.models import Evidence, Excerpt


class PinnedFile:
    def __init__(self, content: bytes) -> None:
        self.sha256 = sha256(content).hexdigest()
        self.text = content.decode("utf-8-sig", errors="replace")

    def differences(self, evidence: Evidence) -> Iterator[str]:
        if evidence.sha256 not in (None, self.sha256):
            yield f"The file's SHA-256 is {self.sha256}, not {evidence.sha256}."
        is_csv = urlsplit(evidence.address).path.lower().endswith(".csv")
        for excerpt in evidence.excerpts:
            there = self._text_at(excerpt)
            if there is None:
                yield f"The file has nothing at {excerpt.place}."
            elif not _stands_in(there, excerpt.found or "", commas_group=not is_csv):
                yield f"{quote(excerpt.found)} is not at {excerpt.place}, which has {quote(there.strip())}."

    @cached_property
    def _lines(self) -> dict[int, str]:
        return dict(enumerate(self.text.split("\n"), start=1))

    @cached_property
    def _tree(self) -> Any:
        """Numbers stay the characters that they were written with."""
        try:
            return json.loads(self.text, parse_float=str, parse_int=str)
        except (ValueError, RecursionError):
            return None

    def _text_at(self, excerpt: Excerpt) -> str | None:
        if excerpt.line:
            return self._lines.get(excerpt.line)
        node = self._tree
        for step in (excerpt.pointer or "").split("/")[1:]:
            if isinstance(node, list):
                node = {str(index): item for index, item in enumerate(node)}
            node = node.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(node, dict) else None
        return node if isinstance(node, str) else None


def _stands_in(text: str, characters: str, *, commas_group: bool) -> bool:
    """As a whole number: 38 is not in 138, 38.5, 38k or 38,000."""
    before, after = r"(?<![\w.])(?<!(?<!\w)-)", r"(?![\w%]|\\%|\.\d)"
    if commas_group:
        before += r"(?!(?<=\d,)\d{3}(?!\d))"
        after += r"(?!(?<=\d),\d{3}(?!\d))"
    return bool(re.search(before + re.escape(characters) + after, text))
