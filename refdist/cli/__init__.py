"""The `refdist` command."""

import sys
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import click

from refdist.base.problems import RefdistError, Refused
from refdist.cli import compare
from refdist.cli.output import WANTS_JSON, echo_json
from refdist.cli.streams import prepare_streams
from refdist.version import __version__


class _Commands(click.Group):
    """Shows what a user can mend as a message with status 1, not as a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Loads the others, which `compare` need not wait for."""
        from refdist.cli import add, check, pool, reports, site, stored, verify

        for command in (
            *(stored.update, stored.remove, check.check, verify.verify),
            *(reports.list_references, reports.doctor, reports.privacy),
            *(pool.pool, site.build, site.serve, add.add),
        ):
            self.add_command(command)
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self.list_commands(ctx)
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (RefdistError, OSError) as error:
            _report(error, as_json=ctx.meta.get(WANTS_JSON, False))
            ctx.exit(1)


def _report(error: Exception, *, as_json: bool) -> None:
    try:
        sys.stdout.flush()  # It fails again if the output is what failed.
        if as_json:
            problems = error.problems if isinstance(error, Refused) else ()
            echo_json({"error": str(error), "problems": [asdict(problem) for problem in problems]})
        else:
            click.echo(f"Error: {error}", err=True)
    except OSError as failure:
        click.echo(f"Error: The output could not be written in full: {failure.strerror}.", err=True)
        # Or Python would try once more as it ends, and print a traceback.
        with suppress(OSError):
            sys.stdout.close()


@click.group(
    cls=_Commands, commands=[compare.compare], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, prog_name="refdist")
def main() -> None:
    """Published figures about coding-agent traffic: compare yours, keep the sets and build the site.

    \b
    Examples:
      refdist serve
      refdist compare
      refdist list cachedShare
      refdist update team.json
      refdist build -d site
    """
    prepare_streams()
