"""Every agent's logs in one pick, through real workers and a browser's own streams."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from refdist.render.agents import described_agents
from tests.browser.test_workers import LOG, analyse, intact, open_scripts  # noqa: F401
from tests.engine.logs.rows import FIXTURES, case_files
from tests.engine.logs.test_files import BROKEN_GZIPS, GZIPS
from tests.support.widget import SAMPLES

AGENTS = {agent.id: agent for agent in described_agents() if agent.logs}
CASES = {
    "claude-code": "claude-subagent-files",
    "codex": "codex-fork-replay",
    "vscode-copilot": "vscode-plain",
}
PRELOAD = """async (catalog) => {
  window.reader = await import("./paste/text.js");
  await reader.preloadReaders(catalog);
}"""
FORMATS_OF = """async ([texts, catalog]) => {
  const readings = await Promise.all(texts.map((text) => reader.readText(text, { catalog })));
  return readings.flat().map(({ format }) => format);
}"""


@pytest.fixture
def scripts(request):
    return request.getfixturevalue("intact")


def logs_of(agent):
    """One of its cases, where it would lie in a user's folder."""
    logs = AGENTS[agent].logs
    files = {
        path.split("/", 1)[1]: content for path, content in case_files(CASES.get(agent, f"{agent}-plain"))
    }
    return {f"me/{logs.home or 'Downloads'}/{path}": content for path, content in files.items()}


def opencode_in_the_wal(folder):
    """The files as they are while opencode runs: the rows are in the write-ahead log alone."""
    with closing(sqlite3.connect(folder / "opencode.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript((FIXTURES / "cases/opencode-plain/opencode.sql").read_text("utf-8"))
        assert b"msg_" not in (folder / "opencode.db").read_bytes()
        home = AGENTS["opencode"].logs.home
        return {f"me/{home}/{file.name}": file.read_bytes() for file in folder.iterdir()}


@pytest.mark.slow
def test_a_users_folder_with_every_agent(scripts, tmp_path):
    picks = {agent: logs_of(agent) for agent in AGENTS} | {"opencode": opencode_in_the_wal(tmp_path)}
    alone = [analyse(scripts, files)["reading"]["totals"]["outputTokens"] for files in picks.values()]
    assert all(alone)
    files = {path: content for pick in picks.values() for path, content in pick.items()}
    files |= {f"me/{agent.logs.home}/auth.json": LOG for agent in AGENTS.values() if agent.logs.home}
    analysis = analyse(scripts, files, workers=2)
    assert analysis["reading"]["totals"]["outputTokens"] == sum(alone)
    assert [group["reason"] for group in analysis["report"]["skipped"]] == ["unopened"]


@pytest.mark.slow
def test_only_the_readers_of_the_agents_at_hand_are_fetched(request):
    page = request.getfixturevalue("open_scripts")()
    fetched = set()
    page.context.on("request", lambda each: fetched.add(each.url))
    analyse(page, logs_of("pi"))
    paths = [url.partition("/agents/")[2].split("/") for url in fetched]
    recognisers = ("agent.js", "agent.json", "status-marker.js", "headings.js", "columns.json")
    assert {path[0] for path in paths if path[1:] and path[1] not in recognisers} == {"pi"}
    assert [url for url in fetched if "sqlite" in url] == []


@pytest.mark.slow
def test_after_preloading_no_paste_waits_for_a_reader(request, catalog):
    page = request.getfixturevalue("open_scripts")()
    page.evaluate(PRELOAD, catalog)
    fetched = []
    page.on("request", lambda each: fetched.append(each.url))
    texts = [path.read_text("utf-8") for path in SAMPLES.glob("*.txt")]
    formats = page.evaluate(FORMATS_OF, [texts, catalog])
    assert len(set(formats)) > 3
    assert fetched == []


@pytest.mark.slow
def test_gzip_in_a_browser(scripts):
    whole = gzip.compress(LOG)
    broken = BROKEN_GZIPS | {"a wrong checksum, then more": whole[:-8] + bytes(4) + whole[-4:] + whole}
    report = analyse(scripts, {f"a/{kind}.jsonl.gz": file for kind, file in (GZIPS | broken).items()})[
        "report"
    ]
    assert (report["read"], report["withoutCalls"]) == (len(GZIPS), 0)
    assert [(group["reason"], group["count"]) for group in report["skipped"]] == [("broken", len(broken))]
