"""Names as they appear in addresses."""

import re
import unicodedata
from hashlib import sha256

WORD_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
PAGE_OWN_ID = re.compile(r"top|compare|published|by-pause|whole-prompt|refdist(-[a-z]+)*")


def metric_slug(metric_id: str) -> str:
    return WORD_BOUNDARY.sub("-", metric_id).lower()


def metric_page(metric_id: str) -> str:
    return f"metrics/{metric_slug(metric_id)}/"


def slugify(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:64].strip("-")


class Slugs:
    """Hands out distinct slugs. The first comer keeps the plain one, so built-in addresses never move."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._last_tried: dict[tuple[str, str], str] = {}

    def claim(self, slug: str, identity: str) -> str:
        # Identical claims go on from where the last one ended, or thousands of them would take minutes.
        claim, candidate = (slug, identity), slug
        identity = self._last_tried.get(claim, identity)
        while not candidate or PAGE_OWN_ID.fullmatch(candidate) or candidate in self._taken:
            identity = sha256(identity.encode()).hexdigest()
            self._last_tried[claim] = identity
            candidate = f"{slug or 'source'}-{identity[:8]}"
        self._taken.add(candidate)
        return candidate
