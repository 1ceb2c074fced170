import json
import shutil
import subprocess
import sys

import click
from filelock import FileLock

from tests.agents.box import OFFLINE, RigError
from tests.agents.check import differences, each_session, logs_of, measure
from tests.agents.composition import worst_error
from tests.agents.driver import driver_ids, driver_of
from tests.agents.install import find_node, install, installed_version, packages_folder
from tests.agents.record import record
from tests.support.commands import ROOT


def play(agent, folder, update):
    package = driver_of(agent).package
    if not (shutil.which("unshare") and shutil.which("ip")):
        raise RigError("Agents run only without a network, which needs Linux with `unshare` and `ip`.")
    find_node()
    if update or not installed_version(agent, package):
        install(agent, package)
    shutil.rmtree(folder, ignore_errors=True)
    if subprocess.run(
        [*OFFLINE, sys.executable, "-m", "tests.agents.play", agent, folder], cwd=ROOT
    ).returncode:
        raise RigError("The script was not played to its end.")


def check(agent, folder, update, again, recording):
    if not again:
        play(agent, folder, update)
    ledger = json.loads((folder / "ledger.json").read_text())
    if ledger.get("unfinished"):
        raise RigError("The last run did not reach the script's end.")
    if recording:
        record(ledger, folder / "home")
    comparison = measure(folder / "home" / logs_of(agent).home)
    if wrong := differences(ledger, comparison):
        raise RigError("\n  ".join([f"Version {ledger['version']} differs.", *wrong]))
    click.echo(f"{agent}: version {ledger['version']} agrees with the ledger.")
    if driver_of(agent).gives_composition:
        click.echo(f"  Worst share of the prompt: {worst_error(ledger, comparison)}")
        for calls, alone in each_session(ledger, folder / "home" / logs_of(agent).home):
            click.echo(f"  With {calls[0]['model']} alone: {worst_error({'calls': calls}, alone)}")


@click.command()
@click.argument("agents", nargs=-1, type=click.Choice(driver_ids()))
@click.option("--update", is_flag=True, help="Install the newest versions first.")
@click.option("--again", is_flag=True, help="Check the last run again, and start no agent.")
@click.option("--record", "recording", is_flag=True, help="Replace the recordings that `make test` reads.")
def main(agents, **options):
    """Plays the script to real agents, and checks refdist's figures against the mock's ledger.

    Packages, and each agent's last run, are kept in the folder that REFDIST_AGENTS names.
    """
    failed = False
    for agent in agents or driver_ids():
        folder = packages_folder() / "runs" / agent
        try:
            # Two runs of one agent would share a home.
            with FileLock(f"{folder}.lock"):
                check(agent, folder, **options)
        except (RigError, FileNotFoundError) as error:
            failed = True
            click.echo(f"{agent}: {error}\n  See {folder}")
    sys.exit(failed)


main()
