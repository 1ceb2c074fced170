import gzip
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner
from pydantic import ValidationError

import refdist
from refdist.cli import main
from refdist.engine import agent_folders, deno, price_cache, running
from refdist.engine.sources import Sources
from refdist.render import prices
from tests.support.commands import ROOT, run, snapshot
from tests.support.documents import document, write
from tests.support.home import use_home
from tests.support.server import serve

CASES = ROOT / "tests/fixtures/logs/cases"
LOG = ROOT / "tests/fixtures/paste/claude-session-log.jsonl"


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return use_home(monkeypatch, tmp_path / "home", tmp_path_factory.getbasetemp() / "cache")


def compare(*arguments, piped=None):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)], input=piped, catch_exceptions=False)


def saved(*arguments, **options):
    result = compare("--json", *arguments, **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_row_is_one_line_in_a_pipe_and_wrapped_to_columns(monkeypatch):
    (lead,) = [pair for pair in saved("-", piped="callsPerSession 9000")["comparisons"] if pair.get("lead")]
    result = compare("-", piped="callsPerSession 9000")
    assert result.exit_code == 0
    assert any(lead["population"] in line and lead["verdict"] in line for line in result.stdout.splitlines())
    monkeypatch.setenv("COLUMNS", "80")
    wrapped = compare("-", "--all", piped="callsPerSession 9000").stdout
    assert max(map(len, wrapped.splitlines())) <= 80
    assert lead["population"] in " ".join(wrapped.split())
    assert wrapped.split().count("beside") > result.stdout.split().count("beside")


@pytest.mark.parametrize(
    "encode", [lambda text: text.encode("utf-16"), lambda text: text.encode("utf-8-sig")]
)
def test_piped_figures_are_read_as_shells_encode_them(encode):
    assert saved("-", piped=encode("cachedShare 91%\r\n"))["figures"] == {"cachedShare": 0.91}


@pytest.mark.slow
def test_a_log_gives_the_same_by_any_way_in(tmp_path):
    expected, content = saved(LOG), LOG.read_bytes()
    folder = tmp_path / "logs, März 2026"
    folder.mkdir()
    shutil.copy(LOG, folder)
    (tmp_path / "link").symlink_to(folder)
    assert expected["totals"]["calls"] > 0
    assert saved(folder.name) == saved("link") == expected
    for piped in (content, gzip.compress(content), content + b"\n" * 10**6):
        assert saved("-", piped=piped) == expected


def test_links_out_of_a_folder_lead_to_logs_and_not_to_what_is_private_there(tmp_path):
    named, elsewhere = tmp_path / "projects", tmp_path / "elsewhere"
    named.mkdir()
    elsewhere.mkdir()
    (named / "moved").symlink_to(elsewhere)
    shutil.copy(LOG, elsewhere)
    for private in ("history.jsonl", ".credentials.json"):
        shutil.copy(LOG.with_name("codex-session-log.jsonl"), elsewhere / private)
    assert saved(named) == saved(LOG)


def test_a_named_database_is_read_with_its_write_ahead_log(tmp_path):
    path = shutil.copy(CASES / "copilot-traps/session-store.db", tmp_path)
    calls = saved(path)["totals"]["calls"]
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.execute("DELETE FROM assistant_usage_events WHERE rowid > 1")
        assert saved(path)["totals"]["calls"] < calls
        link = tmp_path / "linked/session-store.db"
        link.parent.mkdir()
        link.symlink_to(path)
        assert saved(link) == saved(link.parent) == saved(path)


def test_where_no_link_can_be_made_the_paths_are_granted(monkeypatch):
    expected = saved(LOG)
    monkeypatch.setattr(Path, "symlink_to", Mock(side_effect=PermissionError))
    assert saved(LOG) == expected


@pytest.mark.parametrize(
    ("rule", "day"),
    [("CET-1CEST,M3.5.0,M10.5.0/3", "2026-07-02"), ("<+0530>-5:30", "2026-07-02"), ("CET-1", "2026-07-01")],
)
@pytest.mark.slow
def test_a_time_zone_may_be_a_posix_rule(tmp_path, rule, day):
    late = re.sub(r"\d{4}-\d\d-\d\dT\d\d:", "2026-07-01T22:", LOG.read_text("utf-8"))
    (tmp_path / "late.jsonl").write_text(late, "utf-8")
    result = run("refdist", "compare", "--json", "late.jsonl", cwd=tmp_path, env={"TZ": rule})
    assert json.loads(result.stdout)["period"]["from"] == day


def test_a_rule_that_no_zone_follows_is_refused(tmp_path):
    result = run("refdist", "compare", LOG, cwd=tmp_path, env={"TZ": "ODD-1:07"})
    assert result.returncode == 1 and "no time zone follows" in result.stderr


@pytest.mark.slow
def test_deno_ends_when_its_input_closes_in_the_middle_of_a_read(tmp_path):
    """As the system closes it for a killed command. To read this folder so often would take minutes.

    No published figures are sent, so it also shows that reading does not wait for them.
    """
    with (tmp_path / "long.jsonl").open("wb") as file:
        file.truncate(50_000_000)
    os.utime(file.name, (1e9, 1e9))
    request = {"inputs": [{"path": str(tmp_path)}] * 5000, "now": "2026-12-01", "progress": True}
    with subprocess.Popen(
        [
            deno.find_program(),
            "run",
            "--no-config",
            *deno.FLAGS,
            f"--allow-read={tmp_path},{running.WEB_FOLDER}",
            running.MAIN,
        ],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            process.stdin.write(f"{json.dumps(request)}\n".encode())
            process.stdin.flush()
            assert process.stderr.read(18) == b"\rReading 250000 MB"
            process.stdin.close()
            process.wait(20)
        finally:
            process.kill()


def test_the_folders_sets_can_lead(cli, tmp_path):
    added = document()
    assert cli("update", write(tmp_path / "our-team.json", added)).exit_code == 0
    (reference,) = added["references"]
    found = saved("-", "--beside", "Our team", piped=f"{reference['metric']} {reference['value']}")
    assert [pair["citation"] for pair in found["comparisons"] if pair.get("lead")] == [reference["citation"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-"], "Nothing gave a figure"),
        (["absent"], "absent is not a file or a folder"),
        ([LOG, "--month", "2001-01"], "2026"),
        ([], "No logs were found"),
        ([""], "An input is blank"),
        ([LOG, "--model", " "], "The model is blank"),
    ],
)
def test_without_a_figure_the_status_is_1(arguments, message):
    result = compare(*arguments, piped="\x1b]0;title\x07 words 3")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr and "\x1b" not in result.stderr


def test_without_the_extra_one_line_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    for arguments in ([LOG], []):
        (line,) = compare(*arguments).stderr.splitlines()
        assert 'pip install ".[compare]"' in line


def test_python_gets_the_same_as_frozen_models():
    found = refdist.compare(LOG, agent="Claude Code")
    assert found.to_json() == saved(LOG, "--agent", "claude")
    assert found.period.first <= found.period.last and found.filters.agent == "claude-code"
    with pytest.raises(ValidationError, match="frozen"):
        found.comparisons[0].verdict = "within"
    with pytest.raises(refdist.RefdistError, match="An input is blank"):
        refdist.compare("")
    with pytest.warns(UserWarning, match="share"):
        assert refdist.compare(text="callsPerSession 9\ncachedShare 300%").figures == {"callsPerSession": 9}


@pytest.mark.parametrize(
    ("case", "variable", "below", "usual"),
    [
        ("claude-subagent-files", "CLAUDE_CONFIG_DIR", "", ".claude"),
        ("claude-subagent-files", "CLAUDE_CONFIG_DIR", "", ".config/claude"),
        ("codex-zst-and-archive", "CODEX_HOME", "", ".codex"),
        ("copilot-traps", "COPILOT_HOME", "", ".copilot"),
        ("gemini-traps", "GEMINI_CLI_HOME", ".gemini", ".gemini"),
        ("opencode-traps", "XDG_DATA_HOME", "opencode", ".local/share/opencode"),
        ("pi-traps", "PI_CODING_AGENT_DIR", "", ".pi/agent"),
        ("vscode-traps", "XDG_CONFIG_HOME", "Code/User", ".config/Code/User"),
    ],
)
def test_with_no_input_it_reads_an_agents_logs_and_not_its_home(
    home, monkeypatch, case, variable, below, usual
):
    monkeypatch.setattr(agent_folders, "SYSTEMS", {})
    folder = shutil.copytree(CASES / case, home / usual)
    (folder / "auth.json").write_text("{}")
    result = compare("--json")
    assert f"{folder}\n" in result.stderr
    assert json.loads(result.stdout) == saved(folder)

    moved = shutil.copytree(folder, home / "moved, too" / below)
    monkeypatch.setenv(variable, str(home / "moved, too"))
    granted = agent_folders.logs_in(agent_folders.usual_folders())
    assert all(moved in path.parents and path.name != "auth.json" for path in granted)


def test_settings_may_list_homes_name_the_logs_or_belong_to_one_system(home, monkeypatch):
    logs = [
        home / name
        for name in ("a/projects", "b/projects", "pi", "c/Code/User/workspaceStorage/1/chatSessions")
    ]
    for folder in logs:
        folder.mkdir(parents=True)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", f"{home / 'a'}, ~/b,")
    monkeypatch.setenv("PI_CODING_AGENT_SESSION_DIR", str(home / "pi"))
    monkeypatch.setenv("APPDATA", str(home / "c"))
    for system, expected in (("linux", logs[:3]), ("windows", logs)):
        monkeypatch.setattr(agent_folders, "SYSTEMS", {sys.platform: system})
        assert agent_folders.logs_in(agent_folders.usual_folders()) == expected


PROBE = """
const [given, outside, address] = JSON.parse(
  new TextDecoder().decode((await Deno.stdin.readable.getReader().read()).value),
);
const attempts = {
  input: () => Deno.readTextFile(`${given}/a.jsonl`),
  outside: () => Deno.readTextFile(outside),
  beside: () => Deno.readTextFile(`${given}/../private`),
  write: () => Deno.writeTextFile(`${given}/a.jsonl`, ""),
  run: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).output(),
  request: () => fetch(address),
  environment: () => Deno.env.get("HOME"),
};
for (const [name, attempt] of Object.entries(attempts)) {
  console.log(name, await Promise.try(attempt).then(() => "allowed", (error) => error.name));
}
"""


def test_deno_may_read_the_inputs_and_do_nothing_else(tmp_path):
    given, outside, scratch = tmp_path / "private,logs", tmp_path / "private", tmp_path / "scratch"
    given.mkdir()
    for path in (given / "a.jsonl", outside, tmp_path / "probe.js"):
        path.write_text(PROBE)
    sources = Sources(scratch / "sources")
    for _ in range(3):
        sources.add(given)
    assert len(sources.readable) == 1, "Deno searches this list at every access"
    with (
        serve(scratch) as address,
        deno.started(tmp_path / "probe.js", sources.readable, scratch, {}) as process,
    ):
        request = [sources.described[0]["path"], str(outside), address]
        output, errors = process.communicate(f"{json.dumps(request)}\n".encode())
    refused = dict.fromkeys(("outside", "write", "run", "request", "environment"), "NotCapable")
    refused["beside"] = "NotFound"
    assert dict(map(str.split, output.decode().splitlines())) == {"input": "allowed", **refused}, errors


@pytest.mark.slow
def test_only_the_price_list_is_left_behind(home, tmp_path):
    environment = os.environ | {"TMPDIR": str(home), "XDG_CACHE_HOME": str(home / ".cache")}
    command = [sys.executable, "-X", "importtime", "-m", "refdist", "compare", "-"]
    first, second = (
        subprocess.run(
            command, input=LOG.read_text("utf-8"), env=environment, capture_output=True, encoding="utf-8"
        )
        for _ in range(2)
    )
    assert list(snapshot(tmp_path)) == ["home/.cache/refdist/prices"]
    assert first.stdout == second.stdout != ""
    assert "genai_prices" in first.stderr and "genai_prices" not in second.stderr
    assert "mkdocs" not in first.stderr


def test_a_changed_price_cache_is_made_again():
    price_cache.cached_prices()
    path = Path(os.environ["XDG_CACHE_HOME"]) / "refdist/prices"
    path.write_text(path.read_text().replace('"input":[[0,', '"input":[[0,9'))
    assert price_cache.cached_prices() == json.loads(prices.price_list())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ending_the_command_ends_deno(home, tmp_path, ending):
    script = tmp_path / "waiting.js"
    script.write_text(
        "Deno.stdin.readable.pipeTo(new WritableStream()); console.error(Deno.pid); setInterval(Date, 1000);"
    )
    program = f"""
import pathlib, signal, sys
from refdist.cli import main
from refdist.engine import running
signal.signal(signal.SIGINT, signal.default_int_handler)
running.MAIN, sys.stderr.isatty = pathlib.Path({str(script)!r}), lambda: True
main(["compare", {str(LOG)!r}])
"""
    environment = os.environ | {"TMPDIR": str(home)}
    with subprocess.Popen(
        [sys.executable, "-c", program], stderr=subprocess.PIPE, env=environment
    ) as command:
        started = int(command.stderr.readline())
        command.send_signal(ending)
    assert command.returncode != 0 and list(home.iterdir()) == []
    with pytest.raises(ProcessLookupError):
        os.kill(started, 0)
