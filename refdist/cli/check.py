"""`refdist check`: validates sets, and helps a person to verify their figures."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from refdist.base.clock import current_time
from refdist.base.problems import printable
from refdist.cli.output import echo_json, echo_warnings, json_option, timeout_option
from refdist.cli.review import checklist, review_json
from refdist.library import Library
from refdist.library.merging import reference_key
from refdist.library.numerals import counted
from refdist.library.rows import Row
from refdist.library.sets import ReferenceSet
from refdist.project import Attempt, Project, built_in_attempts, combine, file_attempt, warnings_about
from refdist.project.links import Answer, ask_links


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(path_type=Path, readable=False))
@click.option("--strict", is_flag=True, help="Exit with 1 on a warning too.")
@click.option("--review", is_flag=True, help="Print a checklist for whoever verifies the figures.")
@click.option("--links", is_flag=True, help="Ask whether each link answers. This uses the network.")
@timeout_option("Seconds allowed for each link.")
@json_option
def check(
    files: tuple[Path, ...], strict: bool, review: bool, links: bool, timeout: float, as_json: bool
) -> None:
    """Validate files, JSON or CSV, or all that a build would load.

    Files are checked together, on top of the built-in sets. The status is 1 for a problem, or for a
    link that does not answer.

    \b
    Examples:
      refdist check
      refdist check team.json --strict --json
      refdist check figures.csv --review
    """
    attempts, library, rows = loaded(files)
    warnings = warnings_about(attempts, library)
    sets = [attempt.set for attempt in attempts if attempt.set]
    answers = ask_links(rows, timeout) if links else []

    if as_json:
        echo_json(
            {"problems": [], "warnings": list(map(asdict, warnings))}
            | ({"review": list(map(review_json, rows))} if review else {})
            | ({"links": list(map(asdict, answers))} if links else {})
        )
    else:
        # Standard output then holds the checklist alone, ready to paste.
        click.echo(_verdict(sets) if files else _totals(library), err=review)
        if review:
            click.echo(checklist(rows))
        if links:
            click.echo(_link_report(answers), err=review)
        echo_warnings(warnings)
    if (strict and warnings) or any(answer.failure for answer in answers):
        raise SystemExit(1)


def loaded(files: Sequence[Path]) -> tuple[list[Attempt], Library, list[Row]]:
    """The files, or else all that a build would load; the library with them; and their own rows."""
    now = current_time()
    attempts = [file_attempt(path, now) for path in files] or Project.find(Path.cwd()).attempts(now)
    library = combine([*built_in_attempts(now), *attempts] if files else attempts)
    own = {reference_key(entry) for each in attempts if each.set for entry in each.set.document.references}
    return attempts, library, [row for row in library.rows if reference_key(row.reference) in own]


def _verdict(sets: Sequence[ReferenceSet]) -> str:
    sizes = ((each.location, counted(len(each.document.references), "reference")) for each in sets)
    return "\n".join(f"{location} is valid: {size}." for location, size in sizes)


def _totals(library: Library) -> str:
    sizes = ((library.sets, "set"), (library.metrics, "metric"), (library.references, "reference"))
    return f"All is valid: {', '.join(counted(len(items), noun) for items, noun in sizes)}."


def _link_report(answers: Sequence[Answer]) -> str:
    failures = [
        printable(
            f"  {each.url} ({counted(len(each.figures), 'figure')}, first {each.figures[0]}): {each.failure}."
        )
        for each in answers
        if each.failure
    ]
    return "\n".join(
        [f"{len(answers) - len(failures)} of {counted(len(answers), 'link')} answered.", *failures]
    )
