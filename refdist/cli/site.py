"""The commands that make the site. They import MkDocs late, so the others start without it."""

from pathlib import Path

import click

from refdist.base.clock import current_time
from refdist.base.problems import printable
from refdist.cli.output import echo_json, json_option
from refdist.library.numerals import counted


@click.command()
@click.option(
    "-d", "--site-dir", type=click.Path(path_type=Path), default="site", show_default=True, metavar="DIR"
)
@click.option("--site-url", metavar="URL", help="The address that the site will have.")
@click.option(
    "--check", is_flag=True, help="Change nothing; exit with 1 and list what differs if DIR is stale."
)
@json_option
def build(site_dir: Path, site_url: str | None, check: bool, as_json: bool) -> None:
    """Build the site, with this folder's sets.

    DIR must be new, empty, or a site that refdist built.

    \b
    Examples:
      refdist build -d public --site-url https://example.org/refdist/
      refdist build --check -d public
    """
    from refdist.build import running

    destination = site_dir.resolve()
    if not check:
        kept = running.build(Path.cwd(), destination, current_time(), site_url)
        if as_json:
            echo_json({"siteDir": str(destination), "kept": kept})
        else:
            click.echo(printable(f"Built the site in {site_dir}."))
            for path in kept:
                click.echo(printable(f"  kept {path}, which is not part of it"))
        return

    differences = running.differences(Path.cwd(), destination, current_time(), site_url)
    if as_json:
        echo_json({"current": not differences, "differences": differences})
    else:
        stale = f"not current; {counted(len(differences), 'difference')}:"
        click.echo(printable(f"{site_dir} is {stale if differences else 'current.'}"))
        for path, state in differences.items():
            click.echo(printable(f"  {state:10} {path}"))
    raise SystemExit(1 if differences else 0)


@click.command()
@click.option("-a", "--dev-addr", default="127.0.0.1:8000", show_default=True, metavar="HOST:PORT")
def serve(dev_addr: str) -> None:
    """Serve the site, and rebuild it when a set changes.

    \b
    Example:
      refdist serve -a 127.0.0.1:8080
    """
    from refdist.build import running

    running.serve(Path.cwd(), dev_addr)
