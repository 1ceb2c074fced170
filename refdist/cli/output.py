"""The two forms of output that commands share: JSON for scripts, columns for people."""

import json
from collections.abc import Sequence

import click

WANTS_JSON = "refdist.json"


def _remember(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    context.meta[WANTS_JSON] = wanted
    return wanted


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_remember, help="Print JSON, for a script."
)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def echo_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
