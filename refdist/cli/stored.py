"""The commands that validate sets and change the store."""

from dataclasses import asdict
from pathlib import Path

import click

from refdist import updating
from refdist.cli.output import echo_json, json_option
from refdist.clock import current_time
from refdist.fetching import DEFAULT_TIMEOUT_SECONDS
from refdist.numerals import counted
from refdist.problems import RefdistError, Refused, printable, quote
from refdist.project import Project, built_in_attempts, combine, file_attempt


@click.command()
@click.argument("source", metavar="FILE|HTTPS-URL")
@click.option("--name", help="What to call the set. The default is the file's name without its ending.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=DEFAULT_TIMEOUT_SECONDS,
    show_default=True,
    help="Seconds allowed for the whole download.",
)
@json_option
def update(source: str, name: str | None, dry_run: bool, timeout: float, as_json: bool) -> None:
    """Validate a reference document and store it.

    It replaces any stored set of that name.

    \b
    Examples:
      refdist update team.json
      refdist update https://example.org/data/references.json --name upstream
    """
    done = updating.update(
        Project.find(Path.cwd()), source, name, current_time(), dry_run=dry_run, timeout=timeout
    )
    changes = {"added": done.added, "replaced": done.replaced, "dropped": done.dropped}
    if done.other_problems:
        click.echo(f"Other sets still stop a build. {Refused(done.other_problems)}", err=True)
    if as_json:
        listed = {
            verb: [{"metric": each.metric, "citation": each.citation} for each in references]
            for verb, references in (changes | {"unchanged": done.unchanged}).items()
        }
        echo_json(
            {"set": done.set.summary(), "dryRun": dry_run, "replacesSet": bool(done.previous), **listed}
        )
        return

    verbs = ("Would replace", "Would add") if dry_run else ("Replaced", "Added")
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
    for verb, references in changes.items():
        for each in references:
            click.echo(f"  {verb:8} {each.metric}: {each.population} ({each.citation})")
    if done.unchanged:
        click.echo(f"  {counted(len(done.unchanged), 'reference')} already there, unchanged")


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove a stored set, even one that no longer loads.

    \b
    Example:
      refdist remove team
    """
    store = Project.find(Path.cwd()).store
    names = [entry.name for entry in store.salvage()]
    if name.lower() not in names:
        known = f"The stored sets are: {', '.join(names)}." if names else "The store is empty."
        raise RefdistError(f"No stored set is called {quote(name)}. {known} Built-in sets cannot be removed.")
    with store.locked():
        store.remove(name.lower())
    click.echo(f"Removed the set {name.lower()}.")


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(path_type=Path, readable=False))
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Validate files, or all that a build would load.

    Files are checked together, on top of the built-in sets. The status is 0 or 1.

    \b
    Examples:
      refdist check
      refdist check team.json --json
    """
    now = current_time()
    try:
        if files:
            library = combine([*built_in_attempts(now), *(file_attempt(path, now) for path in files)])
        else:
            library = Project.find(Path.cwd()).library(now)
    except Refused as refusal:
        if not as_json:
            raise
        echo_json({"valid": False, "problems": [asdict(problem) for problem in refusal.problems]})
        raise SystemExit(1) from None

    if as_json:
        echo_json({"valid": True, "problems": []})
    elif files:
        for each in library.sets[-len(files) :]:
            click.echo(f"{each.location} is valid: {counted(len(each.document.references), 'reference')}.")
    else:
        sizes = ((library.sets, "set"), (library.metrics, "metric"), (library.references, "reference"))
        click.echo(f"All is valid: {', '.join(counted(len(items), noun) for items, noun in sizes)}.")
