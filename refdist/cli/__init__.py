"""The `refdist` command."""

import io
import sys
from dataclasses import asdict
from typing import Any

import click

from refdist.base.problems import RefdistError, Refused
from refdist.cli import add, check, compare, pool, reports, site, stored
from refdist.cli.output import WANTS_JSON, echo_json
from refdist.version import __version__


class _Commands(click.Group):
    """Shows what a user can mend as a message with status 1, not as a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (RefdistError, OSError) as error:
            if ctx.meta.get(WANTS_JSON):
                problems = error.problems if isinstance(error, Refused) else ()
                echo_json({"error": str(error), "problems": [asdict(problem) for problem in problems]})
                ctx.exit(1)
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="refdist")
def main() -> None:
    """Published figures about coding-agent traffic: keep the sets and build the site.

    \b
    Examples:
      refdist serve
      refdist compare
      refdist list cachedShare
      refdist update team.json
      refdist build -d site
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


for command in (
    *(stored.update, stored.remove, check.check),
    *(reports.list_references, reports.doctor, reports.privacy),
    *(compare.compare, pool.pool),
    *(site.build, site.serve, add.add),
):
    main.add_command(command)
