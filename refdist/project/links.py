"""Asks whether the links of figures still answer, for `refdist check --links`."""

from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import monotonic
from urllib.parse import urldefrag

from refdist.library.rows import Row

AT_ONCE = 4
TOTAL_SECONDS = 120


@dataclass(frozen=True)
class Answer:
    url: str
    figures: list[str]
    failure: str | None


def link_of(row: Row) -> str | None:
    return row.reference.verify_at or row.source.link


def ask_links(rows: Iterable[Row], timeout: float) -> list[Answer]:
    """Each address is asked once, however many figures and fragments it has."""
    from refdist.project.fetching import failure_of  # Late, since its library is slow to import.

    figures: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        for url in {urldefrag(link).url: None for link in (link_of(row), row.source.link) if link}:
            figures[url].append(row.id)
    deadline = monotonic() + TOTAL_SECONDS

    def ask(url: str) -> Answer:
        late = f"not asked, because {TOTAL_SECONDS} seconds had passed. Check fewer files at once"
        return Answer(url, figures[url], failure_of(url, timeout) if monotonic() < deadline else late)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(ask, figures))
