"""What the browser needs to compare. web/core/types.js describes the same shapes."""

from typing import Any

from refdist.library import Library
from refdist.library.figures import Figure
from refdist.library.slugs import metric_slug
from refdist.render.agents import described_agents

CATALOG_NAME = "catalog.json"


def catalog(library: Library) -> dict[str, Any]:
    return {
        "metrics": [
            metric.model_dump(
                mode="json", include={"id", "title", "unit", "over", "aliases"}, exclude_none=True
            )
            | {"slug": metric_slug(metric.id)}
            for metric in library.metrics.values()
        ],
        "agents": [{"id": agent.id, "name": agent.name} for agent in described_agents()],
        "rows": [_row(figure) for figure in library.figures],
        "mappings": [
            mapping.to_json() | {"citation": library.source(mapping.citation).citation}
            for mapping in library.mappings
        ],
    }


def _row(figure: Figure) -> dict[str, Any]:
    reference = figure.reference
    median = {50: figure.value} if reference.statistic == "median" else {}
    row = {
        "id": figure.id,
        "metric": figure.metric.id,
        "citation": figure.source.citation,
        "population": reference.population,
        "measuredAt": reference.measured_at,
        "measured": figure.measured,
        "value": figure.value,
        "statistic": reference.statistic,
        "kind": figure.kind,
        "scope": figure.scope.to_json(),
        "counting": figure.counting,
        "percentiles": sorted((figure.percentiles | median).items()),
        "spread": figure.spread,
        "link": figure.source.link,
        "note": reference.note,
        "flags": figure.flags or None,
        "origin": figure.origin,
    }
    return {key: value for key, value in row.items() if value is not None}
