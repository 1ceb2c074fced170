import json
import os
import pty

import pytest

import refdist
from refdist.cli import main
from tests.support.commands import ROOT, run
from tests.support.documents import reference

FLAGS = ["--metric", "cachedShare", "--population", "1,200 sessions of 30 developers"]
FLAGS += ["--citation", "Example 2026", "--measured-at", "2026-05"]


def test_every_listed_line_has_population_citation_and_age(cli, library):
    for line, figure in zip(cli("list").stdout.splitlines(), library.figures, strict=True):
        assert figure.reference.population in line and figure.reference.citation in line and " ago" in line


def test_an_old_figure_is_listed_with_its_note(cli, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1811808000")  # 1 June 2027
    copilot, free_inference = cli("list", "model calls per-session").stdout.splitlines()
    assert "12 months ago" in copilot and "weaker" in copilot
    assert "9 months ago" in free_inference and "weaker" not in free_inference


def test_listing_what_is_not_there(cli):
    assert "The nearest is cachedShare" in cli("list", "cache hit rate").stderr
    assert "No published figure" in cli("list", "rebilledShare").stdout


def test_doctor_has_a_row_for_each_set(cli, library):
    result = cli("doctor")
    rows = {line.split()[0]: line.split()[1:] for line in result.stdout.splitlines()[1:]}
    assert (result.exit_code, len(rows)) == (0, len(library.sets))
    assert rows["cursor"] == ["built-in", "-", "2026-12-25", "2026-05", "-", "cursor.json"]


@pytest.mark.parametrize("command", main.list_commands(None))
def test_help_has_an_example(cli, command):
    assert f"  refdist {command}" in cli(command, "--help").stdout.split("Example", 1)[1]


def test_version(cli):
    assert refdist.__version__ in cli("--version").stdout


def test_add_prints_an_entry_and_writes_nothing(cli, tmp_path):
    result = cli("add", *FLAGS, "--value", "95.7%", "--p10", ".5", "--agent", "codex")
    assert json.loads(result.stdout) == reference(value=0.957, p10=0.5, scope={"agent": "codex"})
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "Missing: --value"),
        (["--value", "91"], "between 0 and 1"),
        (["--value", "0,91"], "not a plain number"),
        (["--value", "3", "--unit", "usd"], 'has the unit "share"'),
    ],
)
def test_add_refuses(cli, flags, words):
    result = cli("add", *FLAGS, *flags)
    assert (result.exit_code, result.stdout) == (1, "") and words in result.stderr


def test_add_asks_in_a_terminal(tmp_path):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"0.91\nmean\n\n\n\n")
    result = run("refdist", "add", *FLAGS, cwd=tmp_path, stdin=terminal, timeout=60)
    assert json.loads(result.stdout) == reference(statistic="mean")


def test_add_takes_the_optional_fields(cli):
    flags = ["--p99.9", "99%", "--max", "1", "--n", "30", "--verified-by", "the team", "--locator-reported"]
    expected = {"p99.9": 0.99, "max": 1, "n": 30, "verifiedBy": "the team", "locatorReported": True}
    assert json.loads(cli("add", *FLAGS, "--value", "91%", *flags).stdout) == reference(**expected)


def test_privacy_names_every_command_that_uses_the_network(cli):
    said = cli("privacy").stdout.splitlines()[-1]
    page = (ROOT / "templates/privacy.html").read_text("utf-8").partition("never uses the network")[2]
    for command in ("update", "verify", "check --links"):
        assert command in said and command in page
