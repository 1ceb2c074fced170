"""The open data under data/."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any

import pydantic_core

from refdist.base.clock import timestamp
from refdist.format.columns import COLUMNS, Owner
from refdist.format.models import SCHEMA, Document, Reference
from refdist.library import Library
from refdist.library.abridging import abridged
from refdist.library.merging import Held
from refdist.library.provenance import described
from refdist.library.rows import Row
from refdist.library.slugs import metric_slug
from refdist.library.sources import NOT_STATED, Source
from refdist.version import __version__

MANIFEST_PATH = "data/manifest.json"
QUANTILE_COLUMNS = (
    *("id", "metric", "rank", "value", "unit", "per", "n", "population", "citation", "measuredAt"),
    *("agent", "idleSecondsFrom", "idleSecondsTo", "subagentSessions", "skipOpeningCall", "minTurns"),
    *("readFrom", "note", "promptTokensFrom", "promptTokensTo"),
)
FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def open_data(library: Library, now: datetime, site_url: str | None) -> dict[str, str]:
    digest = sha256("".join(each.sha256 for each in library.sets).encode()).hexdigest()
    envelope = {"schema": SCHEMA, "version": digest[:12], "source": site_url or "refdist"}
    files = {
        "data/references.json": to_json(envelope | _everything(library)),
        "data/references.csv": to_csv(library.rows),
        "data/quantiles.csv": _quantiles_csv(library.rows),
        "data/schema.json": to_json(json_schema()),
        MANIFEST_PATH: to_json(_manifest(library, now, site_url)),
    }
    metrics_citing = Counter(row.source for row in _first_rows(library.rows).values())
    for metric in library.metrics:
        stem = f"data/metrics/{metric_slug(metric)}"
        files[f"{stem}.json"] = to_json(envelope | _one_metric(library, metric, metrics_citing))
        files[f"{stem}.csv"] = to_csv(library.rows_for(metric))
    return files


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Document.model_json_schema()}


def to_json(data: object) -> str:
    # The standard library indents in pure Python, many times slower.
    return pydantic_core.to_json(data, indent=1).decode() + "\n"


def to_csv(rows: Iterable[Row]) -> str:
    return _csv(list(COLUMNS), map(_cells, rows))


def _quantiles_csv(rows: Iterable[Row]) -> str:
    lines: list[dict[str, object]] = []
    for row in rows:
        cells = _cells(row) | {"per": row.reference.over or row.metric.over}
        lines += (cells | {"rank": rank, "value": value} for rank, value in row.quantiles.items())
    return _csv(QUANTILE_COLUMNS, lines)


def _csv(columns: Sequence[str], lines: Iterable[dict[str, object]]) -> str:
    # Without the byte order mark, Excel reads UTF-8 as the system's code page.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    text.write(",".join(columns) + "\r\n")
    writer.writerows([_spreadsheet_safe(line[name]) for name in columns] for line in lines)
    return text.getvalue()


def _cells(row: Row) -> dict[str, object]:
    owners: dict[Owner, dict[str, Any]] = {
        "reference": row.reference.to_json() | {"transcribedBy": row.transcribed_by},
        "scope": row.scope.to_json(),
        "breakdown": {"id": row.breakdown_id},
        "metric": {"title": row.metric.title},
        "publication": {"url": row.source.link},
        "site": {"origin": row.origin, "id": row.id, "howRead": described(row.reference)},
    }
    cells = {}
    for name, column in COLUMNS.items():
        cell = owners[column.owner].get(column.key)
        cells[name] = cell if cell is None or column.end is None else cell[column.end]
    return cells


def _spreadsheet_safe(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return f"'{cell}"
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _everything(library: Library) -> dict[str, Any]:
    merged, first = library.merged, _first_rows(library.rows)
    return {
        "metrics": [held.entry.to_json() for held in merged.metrics.values()],
        "publications": [held.entry.to_json() for held in merged.publications.values()],
        "mappings": [mapping.to_json() for mapping in library.mappings],
        "references": [_credited(first[held]) for held in merged.references.values()],
    }


def _one_metric(library: Library, metric: str, metrics_citing: Counter[Source]) -> dict[str, Any]:
    description = library.merged.metrics.get((metric,))
    rows = _first_rows(library.rows_for(metric)).values()
    publications = (
        abridged(held.entry, metrics_citing[row.source], sparing=("citation",))
        for row in rows
        if (held := row.source.described_by)
    )
    return {
        "metrics": [description.entry.to_json()] if description else [],
        "publications": [publication.to_json() for publication in publications],
        "references": [_credited(row) for row in rows],
    }


def _first_rows(rows: Iterable[Row]) -> dict[Held[Reference], Row]:
    first: dict[Held[Reference], Row] = {}
    for row in rows:
        first.setdefault(row.held, row)
    return first


def _credited(row: Row) -> dict[str, Any]:
    """The row's whole reference. In one document, it would otherwise take its publication's credit."""
    differs = row.transcribed_by != row.source.publication.transcribed_by
    return row.held.entry.to_json() | ({"transcribedBy": row.transcribed_by or NOT_STATED} if differs else {})


def _manifest(library: Library, now: datetime, site_url: str | None) -> dict[str, Any]:
    return {
        "schema": "refdist.manifest.v1",
        "refdist": __version__,
        "builtAt": timestamp(now),
        "siteUrl": site_url,
        "sets": [each.summary() for each in library.sets],
    }
