"""A study: the publications that describe one body of traffic."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from refdist.format.models import Reference, citation_key
from refdist.library.abridging import abridged
from refdist.library.merging import Held
from refdist.library.slugs import Slugs, slugify
from refdist.library.sources import Source

Cited = Mapping[Source, Sequence[Held[Reference]]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Study:
    id: str
    name: str
    sentence: str | None
    """Who was measured, by the main source."""
    sources: tuple[Source, ...]
    """The main one, which has most references, comes first."""
    agents: tuple[str, ...]
    """Those that it is of: its sources' own, and those that a row is scoped to."""
    added_in: str | None
    """The name of an added set, if none of its references is built in."""


def studies_in(cited: Cited) -> tuple[Study, ...]:
    """Takes every source with its references. One that names no study is its own."""
    groups: dict[str | Source, list[Source]] = {}
    for source in cited:
        named = source.publication.study
        groups.setdefault(citation_key(named) if named else source, []).append(source)
    slugs = Slugs()
    return tuple(_study(sources, cited, slugs) for sources in groups.values())


def _study(sources: list[Source], cited: Cited, slugs: Slugs) -> Study:
    first, named = sources[0], sources[0].publication.study
    sources = sorted(sources, key=lambda source: -len(cited[source]))
    references = [held for source in sources for held in cited[source]]
    agents = [agent for source in sources for agent in source.agents]
    agents += [agent for held in references for agent in _scoped_agents(held.entry)]
    added = references and not any(held.set.built_in for held in references)
    return Study(
        id=slugs.claim(slugify(named) if named else first.slug, first.slug),
        name=named or first.name,
        sentence=_sentence(sources[0], cited[sources[0]]),
        sources=tuple(sources),
        agents=tuple(dict.fromkeys(agents)),
        added_in=references[0].set.name if added else None,
    )


def _sentence(source: Source, references: Sequence[Held[Reference]]) -> str | None:
    """Who a publication measured. Its references' population says so only if they all have the same."""
    if measured := source.publication.measured:
        return measured.sentence
    if len({held.entry.population for held in references}) != 1:
        return None
    return abridged(references[0].entry, len(references)).population


def _scoped_agents(reference: Reference) -> Iterator[str]:
    for entry in (reference, *reference.breakdown):
        if entry.scope and entry.scope.agent:
            yield entry.scope.agent
