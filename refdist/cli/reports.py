"""The commands that only report."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

import click

from refdist.base.clock import current_time
from refdist.base.privacy import KEPT
from refdist.base.problems import RefdistError, Refused, printable, quote
from refdist.cli.output import echo_columns, echo_json, json_option
from refdist.library import Library
from refdist.library.age import applicability_note, months_since, spell_age
from refdist.library.merging import Merged
from refdist.library.numerals import format_value
from refdist.library.rows import Row
from refdist.project import Attempt, Project


@click.command("list")
@click.argument("metric", required=False)
@json_option
def list_references(metric: str | None, as_json: bool) -> None:
    """List the published figures, for one metric or for all.

    \b
    Examples:
      refdist list
      refdist list "turns per session" --json
    """
    now, project = current_time(), Project.find(Path.cwd())
    library = project.library(now)
    rows = library.rows_for(_find_metric(library, metric)) if metric else library.rows
    threshold = project.settings.applicability_months
    if as_json:
        echo_json([_row_json(row, now, threshold) for row in rows])
    elif rows:
        click.echo("\n".join(_row_line(row, now, threshold) for row in rows))
    else:
        click.echo("No published figure covers this metric.")


def _find_metric(library: Library, name: str) -> str:
    def fold(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    metrics = library.metrics.values()
    known = {fold(each.title): each.id for each in metrics} | {fold(each.id): each.id for each in metrics}
    if fold(name) in known:
        return known[fold(name)]
    known |= {fold(alias): each.id for each in metrics for alias in each.aliases}
    [nearest] = get_close_matches(fold(name), known, n=1, cutoff=0)
    raise RefdistError(f"No metric is called {quote(name)}. The nearest is {known[nearest]}.")


def _details(row: Row) -> Iterator[str]:
    reference = row.reference
    percentiles = {f"P{rank}": value for rank, value in row.percentiles.items()}
    yield row.kind
    for label, value in {"min": reference.min, **percentiles, "max": reference.max}.items():
        if value is not None:
            yield f"{label} {format_value(value, row.metric.unit)}"
    if reference.n:
        yield f"n = {reference.n:,}"
    if reason := row.no_spread:
        yield reason.replace("published on", "percentiles published on")


def _row_line(row: Row, now: datetime, threshold: int) -> str:
    months = months_since(row.reference.measured_at, now)
    details = ", ".join(_details(row))
    provenance = "; ".join((row.origin, *row.flags))
    return (
        f"{row.metric.id}: {row.shown} ({details}) across {row.reference.population} "
        f"({row.source.citation}); measured {row.measured}, {spell_age(months)}; {provenance}."
        + (f" {applicability_note(months, threshold)}" if months >= threshold else "")
    )


def _row_json(row: Row, now: datetime, threshold: int) -> dict[str, object]:
    months = months_since(row.reference.measured_at, now)
    age = {"ageMonths": months, "applicability": applicability_note(months, threshold)}
    return {
        "id": row.id,
        **row.reference.to_json(),
        "origin": row.set.origin,
        "set": row.set.name,
        **age,
    }


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Show each set's origin, dates and whether its hash holds.

    It compares nothing. The status is 1 if a build would be refused.

    \b
    Example:
      refdist doctor --json
    """
    project, now = Project.find(Path.cwd()), current_time()
    attempts = project.attempts(now)
    problems = [problem for attempt in attempts for problem in attempt.problems]
    problems += Merged([attempt.set for attempt in attempts if attempt.set]).problems
    rows = [_health(attempt, project) for attempt in attempts]
    unlisted = project.store.unlisted()
    if as_json:
        echo_json({"sets": rows, "unlisted": unlisted, "problems": [asdict(problem) for problem in problems]})
    else:
        columns = {
            **{"name": "SET", "origin": "ORIGIN", "fetchedAt": "FETCHED", "checkedAt": "CHECKED"},
            **{"oldestMeasurement": "OLDEST MEASUREMENT", "hash": "HASH", "location": "FROM"},
        }
        cells = ([printable(str(row.get(key) or "-")) for key in columns] for row in rows)
        echo_columns([list(columns.values()), *cells])
        for name in unlisted:
            click.echo(f"\nThe store has a file for {name}, but its manifest does not, so no build loads it.")
            click.echo(f"Run `refdist update FILE --name {name}` on that file, or `refdist remove {name}`.")
        if problems:
            click.echo(f"\n{Refused(problems)}")
    raise SystemExit(1 if problems else 0)


def _health(attempt: Attempt, project: Project) -> dict[str, str | int | None]:
    """Only a stored set has a recorded hash to hold."""
    row: dict[str, str | int | None]
    row = attempt.set.summary() if attempt.set else {"name": attempt.name, "origin": "refused"}
    if not attempt.stored:
        return row | {"hash": None}
    try:
        project.store.read(attempt.stored)
    except Refused:
        return row | {
            "hash": "mismatch",
            "location": attempt.stored.origin,
            "fetchedAt": attempt.stored.fetched_at,
        }
    return row | {"hash": "holds"}


@click.command()
@json_option
def privacy(as_json: bool) -> None:
    """List all that refdist keeps, on disk and in the reader's browser.

    \b
    Example:
      refdist privacy
    """
    if as_json:
        echo_json([asdict(entry) for entry in KEPT])
        return
    for entry in KEPT:
        click.echo(
            f"{entry.name} ({'on disk' if entry.place == 'disk' else f'in the browser, {entry.place}'})"
        )
        for text in (entry.holds, f"Kept until: {entry.until}"):
            click.echo(textwrap.fill(text, 80, initial_indent="  ", subsequent_indent="  "))
    click.echo("\nNothing leaves the reader's browser.")
    click.echo("Only `refdist update` with an address, `verify` and `check --links` use the network.")
