"""The terminal and the page give identical comparisons."""

import json
import shutil

import pytest

from tests.support.commands import ROOT, run
from tests.support.home import use_home
from tests.support.widget import SAMPLES, comparison, paste, pick_folder, reach, settle


@pytest.fixture
def terminal(compare, tmp_path, monkeypatch):
    use_home(monkeypatch, tmp_path / "home", tmp_path / "cache")

    def saved(*arguments, **options):
        result = run("refdist", "compare", "--json", *arguments, cwd=tmp_path, env={"TZ": "UTC"}, **options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    return saved


@pytest.mark.slow
def test_of_logs_with_and_without_a_filter(compare, terminal, tmp_path):
    logs = tmp_path / "logs"
    for case in ("cost/claude-cost-plain", "cases/codex-fork-replay"):
        shutil.copytree(ROOT / "tests/fixtures/logs" / case, logs / case)
    pick_folder(compare, logs)
    whole = comparison(compare)
    assert terminal(logs) == whole
    reach(compare, "#refdist-agent").select_option(label="Codex")
    settle(compare)
    assert terminal(logs, "--agent", "Codex") == comparison(compare) != whole


def test_of_a_paste(compare, terminal):
    text = (SAMPLES / "ccusage20-claude-daily.json").read_text() + "\ncallsPerSession 60"
    paste(compare, text)
    assert terminal("-", input=text) == comparison(compare)
