"""A table of calls. The cases are made up, and their figures worked out by hand."""

import gzip
import json
import re

import jq
import pytest

from tests.engine.logs.rows import Claude, as_bytes, case_files, encoded, pick
from tests.support.commands import ROOT

PLAIN = case_files("table-plain")[0][1].decode()
HEADINGS, *LINES = PLAIN.splitlines()
ROWS = [dict(zip(HEADINGS.split(","), line.split(","), strict=True)) for line in LINES]
FIGURES = {
    "calls": 3,
    "sessions": 2,
    "activeDays": 2,
    "promptTokens": 30_000,
    "cachedTokens": 12_500,
    "outputTokens": 500,
    "sessionDuration": 10,
}
MANUAL = (ROOT / "docs/measuring-logs.md").read_text("utf-8")


def cases(table):
    return pytest.mark.parametrize("case", table.values(), ids=table)


def timed(*times):
    remaining = iter(times)
    return re.sub(r"2026\S+?Z", lambda _: next(remaining), PLAIN)


@pytest.fixture
def table(analyse):
    def read(content, name="export.csv"):
        return analyse({name: content.encode() if isinstance(content, str) else content})["reading"]

    return read


@pytest.fixture
def given(engine, catalog):
    """What a host is handed for one picked file: its readings' problems, or "logs"."""
    script = """async (files, catalog) => {
      const [{ readGiven }, { worded }] = [await load("intake/read.js"), await load("core/notice.js")];
      const parts = await readGiven({ files: pickedFiles(files) }, { catalog });
      return parts.map(({ kind, reading }) => reading?.problems?.map((each) => worded(each)).join() ?? kind);
    }"""
    return lambda name, text: engine.evaluate(script, encoded({name: text.encode()}), catalog)


@cases(
    {
        "plain": PLAIN,
        "JSON Lines": as_bytes(ROWS),
        "gzip": gzip.compress(PLAIN.encode()),
        "UTF-16 with tabs": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        "semicolons and points": "\ufeffsep=;\n" + PLAIN.replace(",", ";").replace("000;", ".000;"),
        "thousands": PLAIN.replace("12000", '"12,000.00"').replace("13000", "13\u202f000"),
        "a title, an empty row and totals": f"Usage,,\n\n{PLAIN},,,,,\nTotal,,,30000,12500,500\n",
        "totals without a label": f"{PLAIN},,,30000,12500,500\n",
        "subtotals and a comment": f"{PLAIN}# by model\n,,gpt-5 Total,30000,12500,500\n",
        "nested cache counts": as_bytes(
            [{**row, "cache_read_tokens": None, "cache": {"read": row["cache_read_tokens"]}} for row in ROWS]
        ),
        "OpenRouter's spellings": "\n".join(
            ["created_at,session_id,model_permaslug,tokens_prompt,tokens_cached,tokens_completion", *LINES]
        ),
        "other spellings": "\n".join(
            ["Timestamp,Session ID,Model,Prompt Tokens,cached_tokens,completion_tokens", *LINES]
        ),
        "a line break in a cell": "\n".join([f"{HEADINGS},note", *(f'{x},"a,\nb"' for x in LINES)]),
        "two exports joined, out of order": "\n".join([HEADINGS, *LINES[:0:-1], HEADINGS, LINES[0]]),
        "uncached tokens": PLAIN.replace("prompt_", "uncached_")
        .replace("13000", "1500")
        .replace("5000", "4000"),
        "input below the cache": PLAIN.replace("prompt_", "input_")
        .replace("13000", "1500")
        .replace("5000", "4000"),
        "day first": timed("02/11/2026 9:00:00", "02/11/2026 9:00:20", "13/11/2026 10:00"),
        "month first": timed("11/2/26 9:00 AM", "11/2/26 9:00:20 AM", "11/13/26 1:00 PM"),
        "three kinds of time": timed("1793610000000", "2026-11-02 14:30:20+05:30", "13 Nov 2026 10:00"),
    }
)
def test_every_form_gives_the_same_figures(table, case):
    reading = table(case)
    assert (pick(reading, FIGURES), reading["problems"]) == (FIGURES, [])
    assert reading["period"] == {"from": "2026-11-02", "to": "2026-11-13"}


@cases(
    {
        "no output": (PLAIN.replace("output_tokens", "other"), "no `output_tokens` column"),
        "no prompt": (PLAIN.replace("prompt_tokens", "other"), "no `prompt_tokens` column"),
        "no rows": (HEADINGS, "no row under its headings"),
        "input of either kind": (
            PLAIN.replace("prompt_", "input_"),
            "does `input_tokens` include the cached",
        ),
        "more cached than sent": (PLAIN.replace("13000", "1500"), "line 3 has more cached tokens"),
        "uncached alone": ("uncached_tokens,output_tokens\n5,1", "no `cache_read_tokens` column"),
        "sums": ("requests,prompt_tokens,output_tokens\n7,900,10", "line 2 adds up several calls"),
        "days": ("date,prompt_tokens,output_tokens\n2026-11-02,9,1\n2026-11-03,8,1", "sums by day"),
        "three decimals": (PLAIN.replace("12000", "12000.000"), "line 2 has three decimals"),
        "a rounded time": (timed(*["1.79361E+12"] * 3), "has rounded `time` on line 2"),
        "a rounded session": (PLAIN.replace(",b,", ",1.23457E+17,"), "has rounded `session` on line 4"),
        "unknown cache reads": ("input_tokens,output_tokens,hot_cache_tokens\n5,1,900", "no `cache_read_"),
        "unknown cache writes": (
            "input_tokens,output_tokens,cached_tokens,cache_write_5m\n5,1,900,70",
            "no `cache_write_",
        ),
        "no table": ("name,amount\nrent,900", "a table of calls will do"),
    }
)
def test_a_refusal_names_its_cause(table, case):
    reading = table(case[0])
    assert ("totals" in reading, case[1] in reading["problems"][0]) == (False, True)


@cases(
    {
        "a word": (PLAIN.replace("5000", "n/a"), {"calls": 2}, "Line 4 has no exact whole number"),
        "an open quote": (PLAIN.replace(",a,", ',"a,', 1), {"calls": 2}, "Line 2 has more or fewer cells"),
        "a total or a name": (
            "session,prompt_tokens,output_tokens\n#dev,9,1\n# a note,,\nfix the total,8,1\nGrand Total,17,2",
            {"calls": 1},
            "Line 4 is labelled as a total",
        ),
        "a rounded count": (PLAIN.replace("5000", "5k"), {"calls": 2}, "Line 4 has no exact whole number"),
        "a comma in a count": (
            PLAIN.replace("5000", "5,000"),
            {"calls": 2},
            "Line 4 has more or fewer cells",
        ),
        "day or month": (
            timed("02/11/2026 9:00", "02/11/2026 9:01", "03/11/2026 9:00"),
            {"calls": 3, "activeDays": None},
            "could start with the day or the month",
        ),
    }
)
def test_what_is_left_out_is_said(table, case):
    text, expected, said = case
    reading = table(text)
    assert (pick(reading, expected), said in reading["problems"][0]) == (expected, True)


@pytest.mark.parametrize(
    ("column", "metric"),
    [
        ("session", "callsPerSession"),
        ("time", "sessionDuration"),
        ("model", "costPerSession"),
        ("cache_read_tokens", "cachedShare"),
    ],
)
def test_each_optional_column_unlocks_figures(table, column, metric):
    assert metric in table(PLAIN)["figures"]
    without = table(PLAIN.replace(column, "other"))
    assert (without["totals"]["calls"], f"`{column}` column" in without["unmeasured"][metric]) == (3, True)


def test_input_needs_no_question_where_nothing_is_cached(table):
    text = "input_tokens,output_tokens,cache_hit,cache_read_cost\n900,10,false,0\n100,10,false,0"
    assert table(text)["totals"]["promptTokens"] == 1000


@pytest.mark.parametrize(("other", "is_team"), [("A@example.com", False), ("b@example.com", True)])
def test_users_are_pooled_and_not_kept(engine, table, other, is_team):
    users = ["user", "a@example.com", "a@example.com", other]
    text = "\n".join(f"{user},{line}" for user, line in zip(users, PLAIN.splitlines(), strict=True))
    reading = table(text)
    assert any("2 people" in caution for caution in reading["cautions"]) == is_team
    assert ("costPerDay" in reading["figures"]) != is_team
    script = "async (files) => JSON.stringify(await readPick(pickedFiles(files)))"
    kept = engine.evaluate(script, encoded({"export.csv": text.encode()}))
    assert ("gpt-5" in kept, "example" in kept) == (True, False)


def test_overlapping_exports_count_each_call_once(analyse):
    files = {"early.csv": "\n".join([HEADINGS, *LINES[:2]]).encode(), "late.jsonl": as_bytes(ROWS[1:])}
    assert pick(analyse(files)["reading"], FIGURES) == FIGURES


@pytest.mark.parametrize(
    ("path", "calls", "skipped"),
    [
        ("work/Gateway calls (1).csv", 4, []),
        ("work/calls.jsonl", 4, []),
        ("work/results.csv", 1, ["unopened"]),
        ("work/calls/results.csv", 1, ["unopened"]),
        ("work/results.jsonl", 1, ["foreign"]),
    ],
)
def test_a_table_in_a_folder_counts_only_by_its_name(analyse, path, calls, skipped):
    content = PLAIN.encode() if path.endswith(".csv") else as_bytes(ROWS)
    analysis = analyse({path: content, "work/log.jsonl": [Claude().call(0)]})
    reasons = [each["reason"] for each in analysis["report"]["skipped"]]
    assert (analysis["reading"]["totals"]["calls"], reasons) == (calls, skipped)


@pytest.mark.parametrize(("name", "is_told"), [("export.csv", True), ("notes.pdf", False)])
def test_a_folder_with_nothing_but_a_table_says_how_to_name_it(table, name, is_told):
    assert ("`calls` in its name" in table(PLAIN, f"work/{name}")["problems"][-1]) == is_told


@pytest.mark.parametrize(("path", "is_told"), [("work/export.csv", True), ("work/own/data.csv", False)])
def test_a_table_beside_logs_is_not_passed_over_in_silence(analyse, path, is_told):
    problems = analyse({path: PLAIN.encode(), "work/log.jsonl": [Claude().call(0)]})["reading"]["problems"]
    assert any("Did not open" in problem for problem in problems) == is_told


@cases(
    {
        "CSV": (PLAIN, True),
        "JSON Lines": (as_bytes(ROWS).decode(), True),
        "typed figures": ("metric,value\nprompt tokens per call,9000\noutput tokens per call,300", False),
        "an API's usage": ('{"input_tokens": 5, "cache_read_input_tokens": 90, "output_tokens": 7}', False),
    }
)
def test_which_pastes_are_tables(read, case):
    assert (read(case[0])["format"] == "logs") == case[1]


@cases(
    {
        "an array": ("spend.json", json.dumps([{"prompt_tokens": 9, "output_tokens": 1}] * 2), True),
        "another agent's log": ("history.md", "# chat\n> Tokens: 2.3k sent, 100 received.", True),
        "other text": ("notes.txt", "Buy jars.", False),
    }
)
def test_a_file_that_gives_nothing_points_to_the_table(given, case):
    [said] = given(*case[:2])
    assert ("a table of calls will do" in said) == case[2]


def test_in_the_terminal(cli, tmp_path):
    # A file this new may still be growing, and its last line is then looked for.
    (tmp_path / "new.jsonl").write_bytes(as_bytes(ROWS).replace(b"\n", b"\r"))
    assert json.loads(cli("compare", "new.jsonl", "--json").stdout)["totals"]["calls"] == 3
    (tmp_path / "unclear.csv").write_text(PLAIN.replace("prompt_", "input_"))
    refused = cli("compare", "unclear.csv")
    assert (refused.exit_code, "`prompt_tokens` if it does, or `uncached_" in refused.output) == (1, True)


def test_the_manuals_table(table):
    assert table(re.search(r"```csv\n(.*?)```", MANUAL, re.S)[1])["totals"]["promptTokens"] == 25_000


def span(second, operation, prompt, cached):
    texts = {"operation.name": operation, "request.model": "gpt-5", "conversation.id": "a"}
    counts = {"input_tokens": prompt, "cache_read.input_tokens": cached, "output_tokens": 10}
    attributes = [
        *({"key": f"gen_ai.{key}", "value": {"stringValue": text}} for key, text in texts.items()),
        *({"key": f"gen_ai.usage.{key}", "value": {"intValue": str(n)}} for key, n in counts.items()),
        {"key": "gen_ai.response.finish_reasons", "value": {"arrayValue": {"values": []}}},
    ]
    return {"startTimeUnixNano": f"{1_793_610_000 + second}000000000", "attributes": attributes}


def test_the_manuals_line_for_opentelemetry(table):
    batches = [
        [span(0, "invoke_agent", 3000, 900), span(0, "chat", 1000, 0), {"name": "GET"}],
        [span(20, "chat", 2000, 900)],
    ]
    traces = [{"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]} for spans in batches]
    program = re.search(r"jq -c '(.*?)'", MANUAL, re.S)[1]
    rows = as_bytes(jq.compile(program).input_values([*traces, {"resourceLogs": []}]).all())
    expected = {"calls": 2, "promptTokens": 3000, "cachedShare": 0.3, "sessionDuration": 20}
    assert pick(table(rows, "calls.jsonl"), expected) == expected
