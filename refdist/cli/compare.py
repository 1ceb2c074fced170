"""The profile in a terminal."""

import gc
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from refdist.base.clock import current_time
from refdist.base.signals import unwinding_on_stop
from refdist.base.system_text import as_typed
from refdist.cli.output import echo_json, json_option


@click.command()
@click.argument("names", nargs=-1, metavar="[INPUT]...")
@click.option("--agent", metavar="NAME", help="Only this agent, or the one that typed figures are from.")
@click.option("--model", metavar="ID", help="Only this model.")
@click.option("--month", metavar="MONTH", help="Only this month: 2026-11, November or last.")
@click.option("--from", "first", metavar="DATE", help="From this day on.")
@click.option("--to", "last", metavar="DATE", help="Up to and including this day.")
@click.option(
    "--previous",
    is_flag=True,
    help="Also the period before those dates, or the earlier of two saved comparisons.",
)
@click.option(
    "--beside", metavar="STUDY", help="Stand beside this study, citation or set. A part of its name will do."
)
@click.option(
    "--all", "all_rows", is_flag=True, help="Print every published row, not only each metric's lead."
)
@json_option
def compare(
    names: tuple[str, ...],
    agent: str | None,
    model: str | None,
    month: str | None,
    first: str | None,
    last: str | None,
    previous: bool,
    beside: str | None,
    all_rows: bool,
    as_json: bool,
) -> None:
    """Set your own figures beside the published ones.

    An INPUT is a folder of logs, a file, or - for piped output or typed figures. With none, it looks
    in each agent's usual folders. --json prints a saved comparison, which the page opens.

    \b
    Examples:
      refdist compare
      refdist compare --month last --previous
      refdist compare logs/ --json > mine.json
      echo "cachedShare 91%" | refdist compare -
    """
    from refdist.engine import choices, deno, running, sources

    deno.find_program()  # Before any other complaint, and before anyone waits for a pipe.
    now = current_time()
    narrowed = choices.filter_of(
        agent=agent, model=model, month=month, first=first, last=last, previous=previous, now=now
    )
    given: list[sources.Source] = [
        sys.stdin.buffer if name == "-" else choices.path_of(name) for name in dict.fromkeys(names)
    ]
    if not given:
        from refdist.engine import agent_folders

        usual = agent_folders.usual_folders(narrowed.get("agent"))
        given += agent_folders.logs_in(usual)
        click.echo(agent_folders.report(usual), err=True)
    with unwinding_on_stop(), _without_collecting():
        answer = running.ask(
            given,
            narrowed,
            folder=Path.cwd(),
            now=now,
            beside=beside and as_typed(beside),
            all_rows=all_rows,
            width=_width(),
            progress=sys.stderr.isatty(),
            as_json=as_json,
        )
    for problem in answer.problems:
        click.echo(problem, err=True)
    if as_json:
        echo_json(answer.document)
    else:
        click.echo(answer.text, nl=False)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """What is loaded lives to the end. Looking for garbage in it would take a seventh of a short run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _width() -> int | None:
    """In a pipe a row stays on one line, so that grep keeps its population."""
    is_wrapped = sys.stdout.isatty() or os.environ.get("COLUMNS", "").isdecimal()
    return shutil.get_terminal_size().columns if is_wrapped else None
