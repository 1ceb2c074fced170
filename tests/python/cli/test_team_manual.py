"""Runs the commands of docs/team.md as they are printed."""

import json
import os
import re
import subprocess
import sys
from datetime import datetime

import pytest

from tests.support.commands import ROOT
from tests.support.make_logs import Writer

SAVE, POOL = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/team.md").read_text("utf-8"), re.DOTALL)
KEPT = ("PATH", "PYTHONPATH", "SOURCE_DATE_EPOCH")


def shell(commands, folder):
    """With `folder` as the home too, and no agent's settings."""
    script = f'refdist() {{ "$PYTHON" -m refdist "$@"; }}\n{commands}'
    environment = {name: os.environ[name] for name in KEPT} | {"HOME": str(folder), "PYTHON": sys.executable}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.slow
def test_the_manual_takes_a_team_from_laptops_to_a_site(tmp_path):
    inbox = tmp_path / "baseline/2026-11"
    inbox.mkdir(parents=True)
    for number in range(3):
        laptop, writer = tmp_path / f"laptop-{number}", Writer(number)
        for month in (10, 11):
            writer.clock = datetime(2026, month, 10, 12)
            writer.session(laptop / ".claude/projects/-app")
        shell(SAVE, laptop)
        (laptop / "me.json").rename(inbox / f"{number}.json")

    shell(POOL, inbox.parent)

    hosted = json.loads((inbox.parent / "public/data/references.json").read_text("utf-8"))["references"]
    pooled = {each["metric"]: each for each in hosted if each["citation"] == "Team pool 2026-11"}
    shares = sorted(json.loads(path.read_bytes())["figures"]["cachedShare"] for path in inbox.iterdir())
    assert pooled["cachedShare"]["value"] == shares[1]
    assert pooled["cachedShare"]["population"] == "the platform team, 3 developers"
