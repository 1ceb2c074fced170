"""The options and the forms of output that commands share."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import click

from refdist.base.problems import Problem

DEFAULT_TIMEOUT_SECONDS = 20
WANTS_JSON = "refdist.json"


def _remember(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    context.meta[WANTS_JSON] = wanted
    return wanted


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_remember, help="Print JSON, for a script."
)


def timeout_option(meaning: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    seconds = click.FloatRange(0, 3600, min_open=True)
    return click.option(
        "--timeout", type=seconds, default=DEFAULT_TIMEOUT_SECONDS, show_default=True, help=meaning
    )


def echo_warnings(warnings: Sequence[Problem]) -> None:
    from refdist.library.numerals import counted  # Late, as it brings pydantic.

    if warnings:
        lines = [f"{counted(len(warnings), 'warning')}:", *(f"  {each}" for each in warnings)]
        click.echo("\n".join(lines), err=True)


def echo_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def echo_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
