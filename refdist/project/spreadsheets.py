"""A sheet holds less than a document. What it only repeats of the built-in sets must not replace them."""

from refdist.format.columns import NESTED
from refdist.format.models import Metric, Publication, Reference, citation_key
from refdist.library import Library
from refdist.library.merging import Key, reference_key
from refdist.library.sets import ReferenceSet


def completed(draft: ReferenceSet, built_in: Library) -> bytes:
    """The converted document, with the built-in entries that its rows stand for. Each keeps its index."""
    document = draft.document
    drafted, known = _figures(Library([draft])), _figures(built_in)

    def whole(reference: Reference) -> Reference:
        key = reference_key(reference)
        return built_in.merged.references[key].entry if drafted[key] == known.get(key) else reference

    sections = {
        "references": tuple(map(whole, document.references)),
        "metrics": tuple(_metric(each, built_in) for each in document.metrics),
        "publications": tuple(_publication(each, built_in) for each in document.publications),
    }
    return document.model_copy(update=sections).to_bytes()


def _figures(library: Library) -> dict[Key, dict[str, object]]:
    figures: dict[Key, dict[str, object]] = {}
    for row in library.rows:
        credited = row.reference.model_copy(update={"transcribed_by": row.transcribed_by})
        figures.setdefault(reference_key(row.reference), {})[row.id] = credited.model_dump(exclude=NESTED)
    return figures


def _metric(metric: Metric, built_in: Library) -> Metric:
    known = built_in.metrics.get(metric.id, metric)
    return known.model_copy(update={"title": metric.title, "unit": metric.unit})


def _publication(publication: Publication, built_in: Library) -> Publication:
    if (citation_key(publication.citation),) not in built_in.merged.publications:
        return publication
    known = built_in.source(publication.citation)
    if publication.url == known.link:
        return known.publication
    return known.publication.model_copy(update={"url": publication.url, "transcribed_by": None})
