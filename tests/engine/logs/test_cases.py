"""Made-up logs, each after a public bug report against another counter. Totals are model-labelled."""

import json
import subprocess
import sys

import pytest

from tests.engine.logs.rows import FIXTURES, Claude, as_bytes, case_files, pick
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


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if {"expectFigures", "expectAtMost"} & set(case)],
    ids=lambda case: case["name"],
)
def test_figures(analyse, case):
    reading = analyse(case_files(case["name"]))["reading"]
    exact, limits = case.get("expectFigures", {}), case.get("expectAtMost", {})
    assert pick(reading, exact) == pytest.approx(exact)
    assert all((value or 0) <= limits[name] for name, value in pick(reading, limits).items())


LAYOUTS = {
    "an array": json.dumps,
    "an indented array": lambda rows: json.dumps(rows, indent=2),
    "an array with a row to a line": lambda rows: "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]",
    "pretty-printed": lambda rows: "\n".join(json.dumps(row, indent="\t") for row in rows),
}


@pytest.mark.parametrize("name", ["claude-teammate-preamble", "codex-code-mode-wall-time"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_a_log_saved_in_another_layout(analyse, name, encoding, layout):
    ((path, content),) = case_files(name)
    saved = layout([json.loads(line) for line in content.splitlines()]).replace("\n", "\r\n").encode(encoding)
    assert analyse({path: saved})["reading"] == analyse({path: content})["reading"]


def test_a_cut_record_in_an_array_costs_only_itself(analyse):
    rows = [json.dumps(Claude().call(at)) for at in (1, 2, 3)]
    reading = analyse({"a.jsonl": f"[\n{rows[0]},\n{rows[1][:50]}\n{rows[2]}\n]".encode()})["reading"]
    assert reading["totals"]["calls"] == 2
    assert "1 damaged line" in reading["problems"][0]


def test_an_import_is_no_loss_and_is_named_when_alone(analyse):
    native, imported = case_files("codex-imported-session")
    assert analyse([native, imported])["reading"]["problems"] == []
    assert "imported from another agent" in analyse([imported])["reading"]["problems"][0]


def test_qwen_code_is_named_and_not_taken_for_claude_code(analyse):
    qwen = Claude("q")
    rows = [
        qwen.row(0, "user", message={"role": "user", "parts": [{"text": "Hello."}]}),
        qwen.row(1, "system", subtype="ui_telemetry"),
        qwen.row(2, "assistant", message={"parts": []}, usageMetadata={"promptTokenCount": 9}),
    ]
    analysis = analyse({"a/q.jsonl": rows, "a/c.jsonl": [Claude().call(1)]})
    (problem,) = analysis["reading"]["problems"]
    assert "Qwen Code" in problem
    assert (analysis["report"]["read"], analysis["report"]["incomplete"]) == (1, False)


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
    assert pick(analyse(files)["reading"], truth) == truth
