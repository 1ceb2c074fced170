"""Holds each figure's evidence against its source, for `refdist verify`."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

from refdist.base.problems import RefdistError
from refdist.format.models import Evidence
from refdist.library.rows import Row
from refdist.project.clones import Clones, NotInCommit
from refdist.project.links import AT_ONCE
from refdist.project.pinned_file import PinnedFile

Status = Literal["matched", "mismatched", "unreachable", "no-evidence"]


@dataclass(frozen=True)
class Result:
    id: str
    status: Status
    link: str | None = None
    reason: str | None = None


def verified(rows: Sequence[Row], clones: Clones, *, offline: bool, timeout: float) -> list[Result]:
    """Each file is read once. That its characters give the figure was settled when the rows loaded."""
    by_file: dict[tuple[str | None, ...], dict[str, Evidence]] = defaultdict(dict)
    for row in rows:
        if evidence := row.reference.evidence:
            by_file[evidence.address, evidence.commit, evidence.path][row.id] = evidence

    def check(figures: dict[str, Evidence]) -> list[Result]:
        try:
            file = PinnedFile(_content(next(iter(figures.values())), clones, offline, timeout))
        except RefdistError as error:
            status: Status = "mismatched" if isinstance(error, NotInCommit) else "unreachable"
            return [Result(figure, status, each.link(), str(error)) for figure, each in figures.items()]
        return [_compared(figure, evidence, file) for figure, evidence in figures.items()]

    with ThreadPoolExecutor(AT_ONCE) as pool:
        results = {result.id: result for batch in pool.map(check, by_file.values()) for result in batch}
    return [results.get(row.id, Result(row.id, "no-evidence")) for row in rows]


def _content(evidence: Evidence, clones: Clones, offline: bool, timeout: float) -> bytes:
    from refdist.project.fetching import fetch  # Late, since its library is slow to import.

    content = clones.read(evidence.commit, evidence.path) if evidence.commit and evidence.path else None
    if content is not None:
        return content
    if offline:
        raise RefdistError("No clone has the file, and --offline was given.")
    return fetch(evidence.address, timeout, accept="*/*")


def _compared(figure: str, evidence: Evidence, file: PinnedFile) -> Result:
    reason = " ".join(file.differences(evidence)) or None
    return Result(figure, "mismatched" if reason else "matched", evidence.link(), reason)
