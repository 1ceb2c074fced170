"""`refdist add`: drafts a reference for the user to paste."""

import json
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args

import click

from refdist.base.clock import current_time
from refdist.base.problems import RefdistError, Refused, quote
from refdist.base.system_text import as_typed
from refdist.format.models import PERCENTILES, SCHEMA, ReadFrom, Reference, Statistic, Unit
from refdist.library import Library
from refdist.library.merging import reference_key
from refdist.library.sets import ReferenceSet
from refdist.project import Project

REQUIRED = {
    "metric": "Metric id, such as cachedShare",
    "value": "The published value, such as 0.91 or 91%",
    "unit": f"Unit, for a new metric: {', '.join(get_args(Unit))}",
    "population": "Whose traffic was measured",
    "citation": "The publication, such as an arXiv id, a DOI or an https address",
    "measured_at": "Last month of collection, as YYYY-MM",
}
ASKED = {
    "statistic": f"What the value is: {', '.join(get_args(Statistic))}",
    "locator": "Where in the publication",
    "as_printed": "How it reads there",
    "read_from": f"Where you read it: {', '.join(get_args(ReadFrom))}",
}
NUMBERS = {
    "mean": "The mean, if published beside the value",
    **{field: f"P{rank}, if published" for rank, field in PERCENTILES.items()},
    "min": "The smallest value, if published",
    "max": "The largest value, if published",
    "n": "How many were measured, if published",
}
FURTHER = {
    "measured_from": "First month of collection",
    "verify_at": "An https link to check it",
    "derivation": "Your arithmetic, if the value is not printed",
    "opened": "What you opened, such as the authors' repository",
    "transcribed_by": "Who copied the figure: a name, or model",
    "verified_by": "Who checked it against the publication",
    "verified_at": "The day of that check, as YYYY-MM-DD",
    "note": "A limit that readers should know",
    "agent": "The one agent that it covers, such as claude-code",
}
FIELDS = REQUIRED | ASKED | NUMBERS | FURTHER


def _flag(field: str) -> str:
    return f"--{_key(field) if field in NUMBERS else field.replace('_', '-')}"


def _key(field: str) -> str:
    return Reference.model_fields[field].alias or field


def _field_options(command: Callable[..., None]) -> Callable[..., None]:
    for field, meaning in reversed(FIELDS.items()):
        command = click.option(_flag(field), field, help=f"{meaning}.")(command)
    return command


@click.command()
@_field_options
@click.option("--locator-reported", is_flag=True, help="You did not see that place yourself.")
def add(locator_reported: bool, **flags: str | None) -> None:
    """Validate a new reference and print it, ready to paste.

    In a terminal it asks for what the flags leave out. It edits no file.

    \b
    Example:
      refdist add --metric cachedShare --value 91% --measured-at 2026-05 \\
        --population "1,200 sessions of 30 developers" --citation "Example 2026"
    """
    now = current_time()
    library = Project.find(Path.cwd()).library(now)
    given = _complete({field: as_typed(text) for field, text in flags.items() if text is not None}, library)
    entry = _entry(given) | ({"locatorReported": True} if locator_reported else {})
    document = {"schema": SCHEMA, "version": "draft", "source": "refdist add", "references": [entry]}
    try:
        content = json.dumps(document).encode()
        draft = ReferenceSet.load(content, name="draft", location="", file="the new reference", now=now)
        Library([*library.sets, draft])
    except Refused:
        click.echo(f"The draft, to mend by hand:\n{json.dumps(entry, indent=2)}", err=True)
        raise

    if reference_key(draft.document.references[0]) in library.merged.references:
        click.echo(
            "This metric and citation are already there; this entry would take that one's place.", err=True
        )
    click.echo('Valid. Paste this into the "references" of a document:', err=True)
    click.echo(json.dumps(entry, indent=2, ensure_ascii=False))


def _complete(given: dict[str, str], library: Library) -> dict[str, str]:
    asked = False
    units = {metric.id.casefold(): metric.unit for metric in library.metrics.values()}
    for field, question in REQUIRED.items():
        if field == "unit" and (unit := units.get(given.get("metric", "").casefold())):
            given.setdefault("unit", unit)
        if field not in given and sys.stdin.isatty():
            given[field], asked = click.prompt(question, err=True).strip(), True
    if missing := [_flag(field) for field in REQUIRED if field not in given]:
        raise RefdistError(f"Missing: {', '.join(missing)}. Run it in a terminal to be asked instead.")
    for field, question in ASKED.items():
        if asked and field not in given:
            answer = click.prompt(f"{question} (Enter skips)", default="", show_default=False, err=True)
            given |= {field: answer.strip()} if answer.strip() else {}
    return given


def _entry(given: dict[str, str]) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    for field in filter(given.__contains__, FIELDS):
        if field == "agent":
            entry["scope"] = {"agent": given[field]}
        elif field == "value" or field in NUMBERS:
            entry[_key(field)] = _number(field, given[field], "count" if field == "n" else given["unit"])
        else:
            entry[_key(field)] = given[field]
    return entry


def _number(field: str, text: str, unit: str) -> float:
    match = re.fullmatch(r"\s*(-?(?:[0-9]{1,20}(?:\.[0-9]*)?|\.[0-9]+))\s*(%?)\s*", text)
    if not match or (match[2] and unit != "share"):
        advice = "Write digits with a decimal point and no separators; only a share may end in %."
        raise RefdistError(f"{_flag(field)} is {quote(text)}, which is not a plain number. {advice}")
    number = Decimal(match[1]).scaleb(-2 if match[2] else 0)
    return int(number) if number == number.to_integral_value() else float(number)
