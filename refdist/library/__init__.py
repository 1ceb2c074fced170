"""Everything that a site shows: the merged sets, arranged for looking up."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from refdist.base.problems import Problem, Refused
from refdist.format.models import Mapping, Metric, Publication, Reference, citation_key
from refdist.library.abridging import abridged
from refdist.library.merging import Held, Merged
from refdist.library.rows import Row, rows_of, with_superseded
from refdist.library.sets import ReferenceSet
from refdist.library.slugs import Slugs, metric_slug, slugify
from refdist.library.sources import Source
from refdist.library.studies import Study, studies_in
from refdist.library.warnings import warnings_of

UNGROUPED = "Other"


class Library:
    """Raises `Refused` if the sets contradict one another."""

    def __init__(self, sets: Sequence[ReferenceSet]) -> None:
        self.merged = Merged(sets)
        if self.merged.problems:
            raise Refused(self.merged.problems)
        self.sets = self.merged.sets
        self.references: tuple[Reference, ...] = tuple(held.entry for held in self.merged.references.values())
        self.mappings: tuple[Mapping, ...] = tuple(held.entry for held in self.merged.mappings.values())
        self.metrics: dict[str, Metric] = self._metrics()
        self._sources = self._collect_sources()
        self.sources: tuple[Source, ...] = tuple(self._sources.values())

        self.mappings_of: dict[Source, list[Held[Mapping]]] = {}
        for mapping in self.merged.mappings.values():
            self.mappings_of.setdefault(self.source(mapping.entry.citation), []).append(mapping)

        cited: dict[Source, list[Held[Reference]]] = {source: [] for source in self.sources}
        for held in self.merged.references.values():
            cited[self.source(held.entry.citation)].append(held)
        self.studies: tuple[Study, ...] = studies_in(cited)
        self.study_by_source = {source: study for study in self.studies for source in study.sources}

        self._by_metric: dict[str, list[Row]] = {metric: [] for metric in self.metrics}
        anchors: dict[str, Slugs] = defaultdict(Slugs)
        for held in self.merged.references.values():
            metric, source = self.metrics[held.entry.metric], self.source(held.entry.citation)
            study = self.study_by_source[source]
            self._by_metric[metric.id] += rows_of(held, metric, source, study, anchors[metric.id])
        self._by_metric = {metric: with_superseded(rows) for metric, rows in self._by_metric.items()}
        self.rows: tuple[Row, ...] = tuple(each for group in self._by_metric.values() for each in group)

    @cached_property
    def warnings(self) -> tuple[Problem, ...]:
        """Likely slips in the added sets."""
        return warnings_of(self.merged, self.metrics, self.rows)

    def rows_for(self, metric_id: str) -> tuple[Row, ...]:
        """The metric's figures, breakdowns included; none for an unknown id."""
        return tuple(self._by_metric.get(metric_id, ()))

    @property
    def figures(self) -> tuple[Row, ...]:
        """The released name of `rows`."""
        return self.rows

    figures_for = rows_for

    def source(self, citation: str) -> Source:
        return self._sources[citation_key(citation)]

    def groups(self) -> dict[str, list[Metric]]:
        groups: dict[str, list[Metric]] = {}
        for metric in self.metrics.values():
            groups.setdefault(metric.group or UNGROUPED, []).append(metric)
        return groups

    def _metrics(self) -> dict[str, Metric]:
        # A title can stand beside each figure, and on the page of each other metric.
        repeats = sum(map(_figure_count, self.references)) + len(self.merged.metrics)
        metrics = {
            held.entry.id: abridged(held.entry, repeats, sparing=("definition",))
            for held in self.merged.metrics.values()
        }
        for reference in self.references:
            if reference.metric not in metrics:
                title = metric_slug(reference.metric).replace("-", " ").capitalize()
                metrics[reference.metric] = Metric(id=reference.metric, title=title, unit=reference.unit)
        return metrics

    def _collect_sources(self) -> dict[str, Source]:
        sources: dict[str, Source] = {}
        slugs = Slugs()
        repeats: Counter[str] = Counter()
        for reference in self.references:
            repeats[citation_key(reference.citation)] += _figure_count(reference)
        for each in self.sets:
            document = each.document
            cited: tuple[Publication | Reference | Mapping, ...]
            cited = (*document.publications, *document.references, *document.mappings)
            for entry in cited:
                if (key := citation_key(entry.citation)) not in sources:
                    held = self.merged.publications.get((key,))
                    publication = held.entry if held else Publication(citation=entry.citation)
                    slug = slugs.claim(slugify(entry.citation), key)
                    short = abridged(publication, repeats[key], sparing=("note",))
                    if short.citation != publication.citation:
                        # The browser tells publications apart by citation, and two may start alike.
                        short = short.model_copy(update={"citation": f"{short.citation} ({slug})"})
                    sources[key] = Source(short, slug, held)
        return sources


def _figure_count(reference: Reference) -> int:
    return (reference.value is not None) + len(reference.breakdown)
