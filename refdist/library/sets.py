"""A reference set: a validated document, and where it came from."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Literal, Self

from refdist.base.clock import parse_moment, timestamp
from refdist.format.loader import load_document
from refdist.format.models import Document

Origin = Literal["built-in", "fetched", "undated"]


@dataclass(frozen=True, kw_only=True, eq=False)
class ReferenceSet:
    name: str
    document: Document
    sha256: str
    built_in: bool
    location: str
    """An address or a bare file name: safe to publish."""
    file: str
    """What messages call it. It may hold a local path."""
    fetched_at: datetime | None

    @classmethod
    def load(
        cls,
        content: bytes,
        *,
        name: str,
        location: str,
        file: str,
        now: datetime,
        built_in: bool = False,
        fetched_at: str | None = None,
    ) -> Self:
        """`fetched_at` outranks the document's own date."""
        document = load_document(content, name=file, now=now)
        stated = None if built_in else fetched_at or document.fetched_at
        moment = parse_moment(stated) if stated else None
        return cls(
            name=name,
            document=document,
            sha256=sha256(content).hexdigest(),
            built_in=built_in,
            location=location,
            file=file,
            fetched_at=moment if moment and moment <= now else None,
        )

    @property
    def origin(self) -> Origin:
        if self.built_in:
            return "built-in"
        return "fetched" if self.fetched_at else "undated"

    @property
    def label(self) -> str:
        """The origin in words, as every row shows it."""
        if self.built_in:
            return "built-in"
        if self.fetched_at:
            return f"fetched {timestamp(self.fetched_at)[:10]} (set {self.name})"
        return f"undated (set {self.name})"

    @property
    def oldest_measurement(self) -> str | None:
        entries = (entry for parent in self.document.references for entry in (parent, *parent.breakdown))
        return min((entry.measured_at for entry in entries if entry.measured_at), default=None)

    def summary(self) -> dict[str, str | int | None]:
        return {
            "name": self.name,
            "origin": self.origin,
            "location": self.location,
            "version": self.document.version,
            "fetchedAt": timestamp(self.fetched_at) if self.fetched_at else None,
            "checkedAt": self.document.checked_at,
            "oldestMeasurement": self.oldest_measurement,
            "references": len(self.document.references),
            "sha256": self.sha256,
        }
