"""Every agent's logs in one pick, through real workers and a browser's own streams."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import pytest

from refdist.render.agents import described_agents
from tests.browser.test_workers import LOG, analyse, intact, open_scripts  # noqa: F401
from tests.engine.logs.rows import FIXTURES, case_files
from tests.engine.logs.test_files import BROKEN_GZIPS, GZIPS

AGENTS = {agent.id: agent for agent in described_agents() if agent.logs}
CASES = {
    "claude-code": "claude-subagent-files",
    "codex": "codex-fork-replay",
    "vscode-copilot": "vscode-plain",
}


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


def with_messages_in_the_wal(folder):
    path = shutil.copy(FIXTURES / "cases/opencode-plain/opencode.db", folder)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(
            """CREATE TEMP TABLE kept AS SELECT * FROM message; DELETE FROM message;
            PRAGMA journal_mode = WAL; INSERT INTO message SELECT * FROM kept;"""
        )
        return {
            f"me/{AGENTS['opencode'].logs.home}/{file.name}": file.read_bytes() for file in folder.iterdir()
        }


def test_a_users_folder_with_every_agent(scripts, tmp_path):
    alone = {agent: analyse(scripts, logs_of(agent))["reading"]["totals"]["outputTokens"] for agent in AGENTS}
    assert all(alone.values())
    files = {path: content for agent in AGENTS for path, content in logs_of(agent).items()}
    files |= {f"me/{agent.logs.home}/auth.json": LOG for agent in AGENTS.values() if agent.logs.home}
    analysis = analyse(scripts, files | with_messages_in_the_wal(tmp_path), workers=2)
    assert analysis["reading"]["totals"]["outputTokens"] == sum(alone.values())
    assert [group["reason"] for group in analysis["report"]["skipped"]] == ["unopened"]


def test_only_the_readers_of_the_agents_at_hand_are_fetched(request):
    page = request.getfixturevalue("open_scripts")()
    fetched = set()
    page.context.on("request", lambda each: fetched.add(each.url))
    analyse(page, logs_of("pi"))
    paths = [url.partition("/agents/")[2].split("/") for url in fetched]
    assert {path[0] for path in paths if path[1:] and not path[1].startswith("agent.js")} == {"pi"}
    assert [url for url in fetched if "sqlite" in url] == []


def test_gzip_in_the_browsers_decompressor(scripts):
    whole = gzip.compress(LOG)
    broken = BROKEN_GZIPS | {"a wrong checksum, then more": whole[:-8] + bytes(4) + whole[-4:] + whole}
    report = analyse(scripts, {f"a/{kind}.jsonl.gz": file for kind, file in (GZIPS | broken).items()})[
        "report"
    ]
    assert (report["read"], report["withoutCalls"]) == (len(GZIPS), 0)
    assert [(group["reason"], group["count"]) for group in report["skipped"]] == [("broken", len(broken))]
