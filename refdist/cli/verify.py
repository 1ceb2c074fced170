"""`refdist verify`: checks figures against the files that their evidence pins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import get_args
from urllib.parse import urldefrag

import click

from refdist.base.problems import printable
from refdist.cli.check import loaded
from refdist.cli.output import echo_json, json_option, timeout_option
from refdist.library.numerals import counted
from refdist.project.clones import Clones
from refdist.project.verifying import Result, Status, verified


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--clone",
    "clones",
    multiple=True,
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    help="A git clone to read from first. Repeat it for several.",
)
@click.option("--offline", is_flag=True, help="Fetch nothing: read only the clones.")
@timeout_option("Seconds allowed for each file.")
@json_option
def verify(
    files: tuple[Path, ...], clones: tuple[Path, ...], offline: bool, timeout: float, as_json: bool
) -> None:
    """Check figures against the source files that their evidence pins.

    It takes the figures of the files, or all that a build would load. The status is 1 for a mismatch;
    a source that cannot be reached is not one. Nothing is stored.

    \b
    Examples:
      refdist verify
      refdist verify team.json --json
      refdist verify --offline --clone ../TraceLab
    """
    _, _, rows = loaded(files)
    results = verified(rows, Clones(clones), offline=offline, timeout=timeout)
    if as_json:
        echo_json({"results": list(map(asdict, results))})
    else:
        click.echo("\n".join(map(printable, _report(results))))
    if any(result.status == "mismatched" for result in results):
        raise SystemExit(1)


def _report(results: Sequence[Result]) -> Iterator[str]:
    unreached = (each for each in results if each.status == "unreachable")
    by_file = Counter((urldefrag(each.link or "").url, each.reason) for each in unreached)
    for (link, reason), count in by_file.items():
        yield from (f"Unreachable, for {counted(count, 'figure')}: {link}", f"  {reason}")
    for each in results:
        if each.status == "mismatched":
            yield from (f"Mismatched: {each.id}", f"  {each.reason}", f"  {each.link}")
    counts = Counter(each.status for each in results)
    totals = (f"{counts[status]} {status.replace('no-', 'without ')}" for status in get_args(Status))
    yield f"{counted(len(results), 'figure')}: {', '.join(totals)}."
