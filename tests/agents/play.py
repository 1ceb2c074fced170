"""Plays the script to one agent. `python -m tests.agents` starts this without a network."""

import json
import sys
from datetime import date
from pathlib import Path

from tests.agents.box import Box, RigError
from tests.agents.driver import driver_of
from tests.agents.install import find_node, installed_version, packages_folder
from tests.agents.mock import Mock, serving
from tests.agents.script import SCRIPT, WORK


def play(agent, folder):
    driver = driver_of(agent)(Box(folder, packages_folder() / agent, find_node()))
    mock = Mock(driver)
    version = installed_version(agent, driver.package)
    about = {"agent": agent, "version": version, "date": str(date.today()), "unfinished": True}
    try:
        with serving(mock) as url:
            driver.prepare(url)
            for prompt in SCRIPT:
                if prompt.name not in driver.lacks and (driver.gives_composition or prompt not in WORK):
                    mock.prompt = prompt
                    driver.play(prompt)
                    if mock.taken[prompt.name] < len(prompt.steps):
                        raise RigError(f"It stopped short in the part {prompt.name}.")
        purposes = {call["purpose"] for call in mock.ledger}
        if missed := {"compaction", "subagent"} - purposes - set(driver.lacks):
            raise RigError(f"It made no call for a {' or a '.join(sorted(missed))}.")
        del about["unfinished"]
    finally:
        (folder / "ledger.json").write_text(json.dumps(about | {"calls": mock.ledger}, indent=1))


if __name__ == "__main__":
    try:
        play(sys.argv[1], Path(sys.argv[2]))
    except RigError as error:
        sys.exit(str(error))
