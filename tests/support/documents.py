"""Made-up reference documents."""

import json

DROP = object()


def _without_dropped(entry):
    return {key: value for key, value in entry.items() if value is not DROP}


def reference(**changes):
    smallest = {
        "metric": "cachedShare",
        "value": 0.91,
        "unit": "share",
        "population": "1,200 sessions of 30 developers",
        "citation": "Example 2026",
        "measuredAt": "2026-05",
    }
    return _without_dropped(smallest | changes)


def document(*references, **changes):
    envelope = {"schema": "refdist.reference.v1", "version": "2026-09", "source": "https://example.org/study"}
    return _without_dropped(envelope | {"references": list(references or [reference()])} | changes)


def write(path, content):
    path.write_text(json.dumps(content))
    return path


def write_config(folder, *sets, **settings):
    """JSON is YAML too."""
    write(folder / "mkdocs.yml", {"extra": {"refdist": {"sets": list(sets)}}, **settings})
