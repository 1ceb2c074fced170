"""`refdist pool`: a team's saved comparisons become a reference document."""

import json
from datetime import datetime
from pathlib import Path

import click

from refdist.base.clock import current_time, month_of
from refdist.base.system_text import as_typed
from refdist.cli.output import echo_warnings
from refdist.format.loader import load_document
from refdist.library import pooling
from refdist.library.numerals import counted
from refdist.project import Project
from refdist.project.members import read_members


def _words(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is not None and not text.strip():
        raise click.BadParameter("It is blank.")
    return text and as_typed(text).strip()


@click.command()
@click.argument(
    "files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path, readable=False)
)
@click.option("--population", required=True, callback=_words, help="Who they are. Their number is added.")
@click.option("--citation", callback=_words, help='The default holds the month: "Team pool 2026-11".')
@click.option(
    "--month",
    type=click.DateTime(["%Y-%m"]),
    metavar="YYYY-MM",
    help="The month of files that have no period.",
)
def pool(files: tuple[Path, ...], population: str, citation: str | None, month: datetime | None) -> None:
    """Print a reference document made from saved comparisons, one for each developer.

    Each value is the median of the developers' figures. A metric needs 3 developers; it has P25 and P75
    from 5, and P10 and P90 from 10. Any of these can be one member's own figure.

    \b
    Example:
      refdist pool saved/*.json --population "the platform team" > team.json
      refdist update team.json
    """
    now = current_time()
    if month and f"{month:%Y-%m}" > month_of(now):
        raise click.BadParameter("It is in the future.", param_hint="--month")
    library = Project.find(Path.cwd()).library(now)
    members = read_members(files, month.date() if month else None, library, now)
    pooled = pooling.pool(members, population, citation, library)
    text = json.dumps(pooled.document, indent=2)
    references = load_document(text, name="the pooled document", now=now).references
    click.echo(text)

    remarks = [f"Pooled {counted(len(references), 'metric')} of {counted(len(members), 'developer')}."]
    if pooled.too_few:
        remarks.append(f"Left out, with fewer than {pooling.FEWEST} developers: {', '.join(pooled.too_few)}.")
    if without := sum(reference.p25 is None for reference in references):
        remarks.append(
            f"No spread for {counted(without, 'metric')}: "
            f"within or outside takes {pooling.NEEDED_FOR[25]} developers."
        )
    click.echo("\n".join([*remarks, pooling.SMALL_TEAM]), err=True)
    echo_warnings([*pooled.warnings, *(pooling.beyond(month.date(), members) if month else ())])
