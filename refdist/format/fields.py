"""Puts pydantic's errors into words that an author can act on."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from refdist.base.problems import Fault, Place, quote
from refdist.format import models
from refdist.format.models import SECTIONS

MODELS_BY_PARENT_KEY: dict[str, type[BaseModel]] = {
    "references": models.Reference,
    "breakdown": models.Breakdown,
    "scope": models.Scope,
    "evidence": models.Evidence,
    "parts": models.Excerpt,
    "metrics": models.Metric,
    "publications": models.Publication,
    "measured": models.Measured,
    "agents": models.AgentShare,
    "models": models.ModelShare,
    "mappings": models.Mapping,
}

HOW_TO_FILL = {
    "population": "Say whose traffic was measured; no figure is shown without it.",
    "citation": "Name the publication, so that a reader can check the figure.",
    "measuredAt": 'Give the last month of collection, such as "2026-05".',
    "schema": f'Write "schema": "{models.SCHEMA}".',
}

WORDING = {
    "float_type": ("This is not a number.", "Write a plain JSON number, without quotes or a unit."),
    "finite_number": ("This is not a finite number.", "Give the published number, or leave the key out."),
    "greater_than_equal": ("No unit has negative values.", "Check the sign against the publication."),
    "greater_than": ("A sample holds at least one.", "Give its size, or leave the key out."),
    "less_than_equal": ("The number is over 10^15.", "Check it against the publication."),
    "int_type": ("This is not a whole number.", "Write one, without quotes or decimals."),
    "bool_type": ("This is neither true nor false.", "Write one of them, without quotes."),
    "string_type": ("This is not text.", "Write it as text, in double quotes."),
    "tuple_type": ("This is not a list.", "Put it in [square brackets]."),
    "model_type": ("This is not an object.", "Write it as {keys and values}."),
    "dict_type": ("This is not an object.", "Write it as {keys and values}."),
    "link": ("This is not an https link.", "Give an https:// address without spaces or credentials."),
    "moment": ("This is not a date.", 'Write "2026-09-30" or "2026-09-30T12:00:00Z".'),
    "path": ("This is not a path within a repository.", 'Write it like "tables/cache.md".'),
    models.REPOSITORY_PATTERN: (
        "This is not a repository on GitHub.",
        'Write "owner/name", or give a "url".',
    ),
    models.COMMIT_PATTERN: ("This is not a whole commit id.", "Give what `git rev-parse HEAD` prints."),
    models.SHA256_PATTERN: ("This is not a SHA-256.", "Give the 64 characters that `sha256sum` prints."),
    models.POINTER_PATTERN: ("This is not a JSON pointer.", 'Write it like "/rows/0/median".'),
    models.MONTH_PATTERN: ("This is not a month in the form YYYY-MM.", 'Write it like "2026-05".'),
    models.METRIC_ID_PATTERN: (
        "This is not a metric id.",
        'Use up to 64 letters and digits, starting in lower case, like "cachedShare".',
    ),
    models.BREAKDOWN_ID_PATTERN: (
        "This is not a breakdown's id.",
        'Use up to 80 lower-case letters, digits and hyphens, like "paid-plans".',
    ),
    models.RANK_PATTERN: ("This is not a rank.", 'Write a number between 0 and 100, like "5" or "99.9".'),
    models.AGENT_ID_PATTERN: ("This is not an agent id.", 'Write it in kebab case, like "claude-code".'),
}


def field_faults(tree: dict[str, Any]) -> Iterator[Fault]:
    """Entry by entry, so that a caller who has seen enough is spared the rest."""
    sections = {key: tree[key] for key in SECTIONS if isinstance(tree.get(key), tuple)}
    yield from _faults(models.Document, tree | dict.fromkeys(sections, ()), ())
    for key, entries in sections.items():
        for index, entry in enumerate(entries):
            yield from _faults(MODELS_BY_PARENT_KEY[key], entry, (key, index))


def _faults(model: type[BaseModel], entry: object, within: Place) -> Iterator[Fault]:
    try:
        model.model_validate(entry)
    except ValidationError as error:
        for details in error.errors(include_url=False):
            place = (*within, *(step for step in details["loc"] if step != "[key]"))
            value = "" if details["type"] == "missing" else quote(details["input"])
            yield Fault(place, *_explain(details, place), value)


def _explain(details: ErrorDetails, place: Place) -> tuple[str, str]:
    kind, context = details["type"], details.get("ctx", {})
    key = str(place[-1]) if place else ""
    if kind == "missing":
        return "This is missing.", HOW_TO_FILL.get(key, "Add it.")
    if kind == "blank":
        return "This is blank.", HOW_TO_FILL.get(key, "Fill it in, or leave out an optional key.")
    if kind == "extra_forbidden":
        return "The key is unknown; a newer refdist may know it.", _suggest(key, place[:-1])
    if kind == "too_long":
        most = f"Keep at most {context['max_length']}."
        return "The list is too long.", "Write [from, to]." if key in models.RANGES else most
    if kind == "literal_error":
        return "refdist does not know this value.", f"Use {context['expected']}."
    return WORDING.get(context.get("pattern", kind), (f"{details['msg']}.", "See the document format."))


def _suggest(key: str, parent: Place) -> str:
    if key.casefold() == "median":
        return 'Give a median as "value", with "statistic": "median", or beside another value as "p50".'
    parent_key = next((step for step in reversed(parent) if isinstance(step, str)), "")
    if parent_key == "breakdown" and key in ("metric", "unit", "citation", "transcribedBy"):
        return "Remove it: a breakdown takes it from its reference."
    model = MODELS_BY_PARENT_KEY.get(parent_key, models.Document)
    known = {field.alias.casefold(): field.alias for field in model.model_fields.values() if field.alias}
    [nearest] = get_close_matches(key[:64].casefold(), known, n=1, cutoff=0)
    return f'Remove it, or correct it: the nearest known key is "{known[nearest]}".'
