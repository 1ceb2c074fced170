"""A source: a citation, and the publication behind it."""

import re
from dataclasses import dataclass
from functools import cached_property

from refdist.format.models import Publication, citation_key, is_https
from refdist.library.merging import Held

LEAST_SHARE = 0.1
NOT_STATED = "not stated"
ARXIV_ID = re.compile(r"arxiv:\s*(\d{4}\.\d{4,5}(?:v\d+)?)\b|^(\d{4}\.\d{4,5}(?:v\d+)?)$", re.IGNORECASE)
# Brackets belong to a link only in pairs, and it never ends in the sentence's punctuation.
LINK_TAIL = r"(?:[^\s()<>\\]|\([^\s()\\]*\))+(?<![.,;\]\"'])"
DOI = re.compile(rf"\b10\.\d{{4,9}}/{LINK_TAIL}")
ADDRESS = re.compile(f"https://{LINK_TAIL}")


@dataclass(frozen=True, eq=False)
class Source:
    """A citation, with whatever is known about the publication behind it, abridged for repeating."""

    publication: Publication
    slug: str
    described_by: Held[Publication] | None

    @property
    def citation(self) -> str:
        return self.publication.citation

    @property
    def name(self) -> str:
        return self.publication.name or self.citation

    @property
    def name_and_citation(self) -> str:
        return self.citation if self.name in self.citation else f"{self.name}, {self.citation}"

    @cached_property
    def link(self) -> str | None:
        if self.publication.url:
            return self.publication.url
        if (found := ADDRESS.search(self.citation)) and is_https(found[0]):
            return found[0]
        if found := ARXIV_ID.search(self.citation):
            return f"https://arxiv.org/abs/{found[1] or found[2]}"
        if found := DOI.search(self.citation):
            return f"https://doi.org/{found[0]}"
        return None

    @cached_property
    def agents(self) -> tuple[str, ...]:
        """Those that it names for everyone, or that ran a tenth of its sessions or an unstated share."""
        parts = self.publication.measured.agents if self.publication.measured else ()
        used = (part.id for part in parts if part.share is None or part.share >= LEAST_SHARE)
        return tuple(dict.fromkeys((*self.publication.agents, *used)))

    def supersedes(self, other: "Source") -> bool:
        """Two that each claim to, or one that names itself, supersede nothing."""
        return self._names(other) and not other._names(self)

    def _names(self, other: "Source") -> bool:
        return citation_key(other.citation) in map(citation_key, self.publication.supersedes)

    @property
    def transcription(self) -> str:
        return transcription_by(self.publication.transcribed_by)


def transcription_by(by: str | None) -> str:
    return "model-transcribed" if by == "model" else f"transcribed by {by}" if by else NOT_STATED
