"""Made-up logs, each after a public bug report against another counter. Totals are model-labelled."""

import json
import subprocess
import sys

import pytest

from tests.engine.logs.rows import FIXTURES, as_bytes, case_files, pick
from tests.support import make_logs

CASES = json.loads((FIXTURES / "cases.json").read_text(encoding="utf-8"))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


def expected(case, has_zstd):
    return case["expect"] if has_zstd else case.get("expectWithoutZstd", case["expect"])


@each_case
def test_totals_whatever_the_order(analyse, has_zstd, case):
    files = case_files(case["name"])
    first, *others = (analyse(order)["reading"] for order in (files, files[::-1]))
    assert pick(first, case["expect"]) == expected(case, has_zstd)
    assert others == [first]


@each_case
def test_totals_when_every_file_comes_twice(analyse, has_zstd, case):
    files = case_files(case["name"])
    again = [(f"backup/{path}", content) for path, content in files]
    assert pick(analyse(files + again)["reading"], case["expect"]) == expected(case, has_zstd)


def respelled(line):
    """Another key order, spaces after colons, escapes for all but ASCII, and CRLF."""
    try:
        return as_bytes([json.loads(line)], sort_keys=True).replace(b"\n", b"\r\n")
    except ValueError:
        return line + b"\n"


@each_case
def test_the_same_rows_spelled_differently(analyse, case):
    files = [(path, content) for path, content in case_files(case["name"]) if path.endswith(".jsonl")]
    other = [(path, b"".join(map(respelled, content.split(b"\n")))) for path, content in files]
    assert analyse(other)["reading"] == analyse(files)["reading"]


@each_case
@pytest.mark.parametrize("step", [1, -1], ids=["forwards", "backwards"])
def test_logs_joined_into_one_paste(analyse, case, step):
    logs = [content for path, content in case_files(case["name"]) if path.endswith(".jsonl")]
    reading = analyse({"pasted.jsonl": b"\n".join(logs[::step])})["reading"]
    assert pick(reading, case["expect"]) == expected(case, has_zstd=False)


@pytest.mark.parametrize("with_subagent_files", [True, False])
def test_generated_logs(analyse, tmp_path, with_subagent_files):
    command = [sys.executable, make_logs.__file__, tmp_path, "4", "3"]
    truth = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    paths = list(tmp_path.rglob("*.jsonl"))
    kept = [path for path in paths if with_subagent_files or "subagents" not in path.parts]
    assert any("subagents" in path.parts for path in paths)
    files = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in kept}
    assert analyse(files)["reading"]["totals"] == truth
