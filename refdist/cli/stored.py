"""The commands that change the store."""

from dataclasses import asdict
from pathlib import Path

import click

from refdist.base.clock import current_time
from refdist.base.problems import RefdistError, Refused, printable, quote
from refdist.cli.output import echo_json, echo_warnings, json_option, timeout_option
from refdist.format.models import Model, Reference
from refdist.library import pooling
from refdist.library.merging import identity
from refdist.library.numerals import counted
from refdist.project import Project, updating

MANIFEST_REBUILT = (
    "The damaged manifest is rebuilt. Other sets lose their origin and fetch time until updated."
)


@click.command()
@click.argument("source", metavar="FILE|HTTPS-URL")
@click.option("--name", help="What to call the set. The default is the file's name without its ending.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--strict", is_flag=True, help="Refuse a set that has a warning.")
@timeout_option("Seconds allowed for the whole download.")
@json_option
def update(source: str, name: str | None, dry_run: bool, strict: bool, timeout: float, as_json: bool) -> None:
    """Validate a reference document, JSON or CSV, and store it.

    It replaces any stored set of that name. A set made by `refdist pool` keeps its other months.

    \b
    Examples:
      refdist update team.json
      refdist update figures.csv --dry-run
      refdist update https://example.org/data/references.json --name upstream
    """
    project = Project.find(Path.cwd())
    rebuilds = project.store.is_damaged() and not dry_run
    done = updating.update(
        project, source, name, current_time(), dry_run=dry_run, strict=strict, timeout=timeout
    )
    if rebuilds:
        click.echo(MANIFEST_REBUILT, err=True)
    if done.other_problems:
        click.echo(f"Other sets still stop a build. {Refused(done.other_problems)}", err=True)
    if as_json:
        listed = {
            verb: [{"kind": _kind(entry), **identity(entry)} for entry in entries]
            for verb, entries in done.changes.items()
        }
        outcome = {"set": done.set.summary(), "dryRun": dry_run, "replacesSet": bool(done.previous)}
        echo_json(outcome | listed | {"warnings": list(map(asdict, done.warnings))})
        return

    verbs = ("Would replace", "Would add") if dry_run else ("Replaced", "Added")
    if done.set.document.source == pooling.SOURCE and not done.changes["dropped"]:
        verbs = ("Would update" if dry_run else "Updated", verbs[1])
    was = (
        f" (it was from {done.previous.origin})"
        if done.previous and done.previous.origin != done.set.location
        else ""
    )
    size = counted(len(done.set.document.references), "reference")
    click.echo(
        printable(
            f"{verbs[not done.previous]} the set {done.set.name}{was}: {size} from {done.set.location}."
        )
    )
    for verb in ("added", "replaced", "dropped"):
        for entry in done.changes[verb]:
            click.echo(f"  {verb:8} {_describe(entry)}")
    if unchanged := done.changes["unchanged"]:
        click.echo(f"  {len(unchanged)} references and descriptions already there, unchanged")
    echo_warnings(done.warnings)


def _kind(entry: Model) -> str:
    return type(entry).__name__.lower()


def _describe(entry: Model) -> str:
    if isinstance(entry, Reference):
        return f"{entry.metric}: {entry.population} ({entry.citation})"
    return f"the {_kind(entry)} {', '.join(identity(entry).values())}"


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a stored set, even one that no longer loads.

    \b
    Example:
      refdist remove team
    """
    store = Project.find(Path.cwd()).store
    names = [*(entry.name for entry in store.salvage()), *store.unlisted()]
    if name.lower() not in names:
        known = f"The stored sets are: {', '.join(names)}." if names else "The store is empty."
        others = "Built-in sets stay, and a set listed in mkdocs.yml is removed there."
        raise RefdistError(f"No stored set is called {quote(name)}. {known} {others}")
    with store.locked():
        if store.is_damaged():
            click.echo(MANIFEST_REBUILT, err=True)
        store.remove(name.lower())
    click.echo(f"Removed the set {name.lower()}.")
