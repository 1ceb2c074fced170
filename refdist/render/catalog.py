"""What the browser needs to compare. web/core/types.js describes the same shapes."""

from typing import Any

from refdist.library import Library
from refdist.library.provenance import described
from refdist.library.ranking import ranked
from refdist.library.rows import Row
from refdist.library.slugs import metric_slug
from refdist.library.studies import Study
from refdist.render.agents import described_agents
from refdist.render.plots import swatches_of

CATALOG_NAME = "catalog.json"


def catalog(library: Library, applicability_months: int = 12) -> dict[str, Any]:
    ranks = {row.id: rank for rank, row in enumerate(ranked(library.rows))}
    swatches = swatches_of(library)
    return {
        "applicabilityMonths": applicability_months,
        "metrics": [
            metric.model_dump(
                mode="json", include={"id", "title", "unit", "over", "aliases"}, exclude_none=True
            )
            | {"slug": metric_slug(metric.id), "group": group, "gist": _first_sentence(metric.definition)}
            | _without_blanks({"swatch": swatches.get(metric.id)})
            for group, metrics in library.groups().items()
            for metric in metrics
        ],
        "agents": [
            {"id": agent.id, "name": agent.name} | ({"anyAgent": True} if agent.any_agent else {})
            for agent in described_agents()
        ],
        "studies": [_study(study) for study in library.studies],
        "rows": [_row(row) | {"rank": ranks[row.id]} for row in library.rows],
        "mappings": [
            mapping.to_json() | {"citation": library.source(mapping.citation).citation}
            for mapping in library.mappings
        ],
    }


def _first_sentence(text: str | None) -> str:
    return text.partition(". ")[0].removesuffix(".") + "." if text else ""


def _study(study: Study) -> dict[str, Any]:
    return _without_blanks(
        {
            "id": study.id,
            "name": study.name,
            "sentence": study.sentence,
            "agents": list(study.agents),
            "set": study.added_in,
        }
    )


def _row(row: Row) -> dict[str, Any]:
    reference = row.reference
    median: dict[float, float] = {50: row.value} if reference.statistic == "median" else {}
    percentiles = row.percentiles | median
    fields = {
        "id": row.id,
        "metric": row.metric.id,
        "citation": row.source.citation,
        "publication": row.source.name,
        "study": row.study.id,
        "set": None if row.set.built_in else row.set.name,
        "population": reference.population,
        "measuredAt": reference.measured_at,
        "measured": row.measured,
        "value": row.value,
        "statistic": reference.statistic,
        "over": reference.over,
        "kind": row.kind,
        "scope": row.scope.to_json(),
        "agents": None if row.scope.agent else list(row.source.publication.agents) or None,
        "counting": row.counting,
        "pause": row.pause,
        "size": row.size,
        "otherSize": row.other_size or None,
        "percentiles": sorted(percentiles.items()),
        "quantiles": list(row.quantiles.items()) if row.quantiles != percentiles else None,
        "abstractOnly": reference.abstract_only or None,
        "unrepeatable": reference.unrepeatable,
        "spread": row.spread,
        "link": row.source.link,
        "note": reference.note,
        "flags": row.flags or None,
        "provenance": described(reference),
        "origin": row.origin,
        "fromNotes": reference.read_from == "notes" or None,
    }
    return _without_blanks(fields)


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
