"""The Deno side of `refdist compare`: one request, one answer."""

import gzip
import json
import os
import sqlite3
import subprocess
from base64 import b64encode
from contextlib import closing

import pytest
from deno import find_deno_bin

from refdist.render.web import web_assets
from tests.engine.logs.rows import DAY, FIXTURES, Claude, as_bytes, case_files, encoded
from tests.engine.logs.test_files import BROKEN_GZIPS, GZIPS
from tests.support import deno
from tests.support.commands import lay_out
from tests.support.data import PRICES

NOW = "2026-12-01T00:00:00Z"
SEPTEMBER = {"from": "2026-09-01", "to": "2026-09-30"}
OCTOBER = {"from": "2026-10-01", "to": "2026-10-31"}
LIKE_THE_PAGE = """async (catalog, files, prices, now) => {
  const { analyser } = await load("measure/analyser.js");
  const { comparisonOf } = await load("compare/comparison.js");
  const { comparisonDocument } = await load("compare/document.js");
  const rows = (await load("measure/requests.js")).requestsOf(catalog);
  const { reading } = (await analyser([await readPick(pickedFiles(files))], rows, prices))({});
  return comparisonDocument(comparisonOf(catalog, [reading], { now: new Date(now) }));
}"""


@pytest.fixture(scope="module")
def ask(catalog, tmp_path_factory):
    """A string is piped text, and anything else a path."""
    environment = {**os.environ, "TZ": "UTC", "DENO_DIR": str(tmp_path_factory.mktemp("deno"))}

    def call(*inputs, also_readable=(), **fields):
        given = [{"text" if isinstance(each, str) else "path": str(each)} for each in inputs]
        readable = [deno.WEB, *also_readable, *(each for each in inputs if not isinstance(each, str))]
        flags = [*deno.FLAGS, f"--allow-read={','.join(map(str, readable))}"]
        published = {"catalog": catalog, "prices": json.loads(PRICES.read_bytes())}
        published |= {name: fields.pop(name) for name in ("catalog", "prices", "beside") if name in fields}
        lines = ({"inputs": given, "now": NOW} | fields, published)
        with subprocess.Popen(
            [find_deno_bin(), "run", *flags, deno.WEB / "host/terminal/main.js"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"DENO_NO_UPDATE_CHECK": "1"},
        ) as process:
            process.stdin.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())
            process.stdin.flush()
            return json.load(process.stdout)

    return call


def log(session="s1", day=0, calls=2):
    thread = Claude(session)
    return as_bytes(
        [thread.user(day * DAY), *(thread.call(day * DAY + 1 + n, 1000, 600) for n in range(calls))]
    )


def calls_in(answer):
    return answer["document"]["totals"]["calls"]


@pytest.fixture
def two_months(tmp_path):
    return lay_out(tmp_path / "logs", {"a.jsonl": log("a"), "b.jsonl": log("b", day=35, calls=3)})


def test_a_folder_gives_what_the_pages_modules_give(ask, engine, catalog):
    answer = ask(FIXTURES / "cases" / "claude-subagent-files", width=80)
    files = encoded(case_files("claude-subagent-files"))
    assert answer["document"] == engine.evaluate(
        LIKE_THE_PAGE, catalog, files, json.loads(PRICES.read_bytes()), NOW
    )
    assert "Cached share of prompt" in answer["text"]
    assert answer["problems"] == []


def test_a_walk_survives_loops_and_lost_files_and_opens_nothing_private(ask, tmp_path):
    home = lay_out(
        tmp_path / ".claude",
        {
            "projects/p/a.jsonl": log("a"),
            "projects/p/b.jsonl.gz": gzip.compress(log("b")),
            "projects/p/node_modules/c.jsonl": log("c"),
            "history.jsonl": log("d"),
        },
    )
    (home / "projects/p/loop").symlink_to(home)
    (home / "projects/p/gone.jsonl").symlink_to(home / "nowhere")
    answer = ask(home, tmp_path / "missing")
    assert calls_in(answer) == 4
    assert "`gone.jsonl`" in answer["problems"][0]
    assert "missing: Not read: there is no such file" in answer["problems"][1]


def frame(content):
    """Zstd with one block, stored as it is."""
    header = b"\x28\xb5\x2f\xfd\xa0" + len(content).to_bytes(4, "little")
    return header + (len(content) << 3 | 1).to_bytes(3, "little") + content


def test_zstd_is_read_in_every_frame_and_refused_when_cut(ask, tmp_path):
    text = log(calls=5)
    skippable = b"\x50\x2a\x4d\x18\x02\0\0\0hi"
    files = {
        "a.jsonl.zst": skippable + frame(text[:900]) + skippable + frame(text[900:]),
        "b.jsonl.zst": frame(log("b"))[:-9],
    }
    answer = ask(lay_out(tmp_path, files))
    assert calls_in(answer) == 5
    assert answer["problems"] == [
        "Left out 1 file that could not be unpacked or read to the end (`b.jsonl.zst`)."
    ]


@pytest.mark.parametrize("kind", GZIPS | BROKEN_GZIPS)
def test_gzip_is_read_whole_or_named(ask, tmp_path, kind):
    answer = ask(lay_out(tmp_path, {"a.jsonl.gz": (GZIPS | BROKEN_GZIPS)[kind], "b.jsonl": log("b")}))
    is_named = "to the end (`a.jsonl.gz`)" in " ".join(answer["problems"])
    assert (calls_in(answer), is_named) == ((3, False) if kind in GZIPS else (2, True))


@pytest.mark.parametrize("sound_blocks", [0, 9])
def test_a_damaged_zstd_costs_only_itself(ask, tmp_path, sound_blocks):
    blanks = (100_000 << 3 | 2).to_bytes(3, "little") + b" "
    damaged = b"\x28\xb5\x2f\xfd\x00\x58" + blanks * sound_blocks + b"\x55\x00\x00" + b"\xff" * 10
    answer = ask(lay_out(tmp_path, {"a.jsonl.zst": damaged, "b.jsonl": log("b")}))
    assert calls_in(answer) == 2
    assert "`a.jsonl.zst`" in answer["problems"][0]


def test_packed_logs_need_no_extension(ask, tmp_path):
    lay_out(tmp_path, {"one": frame(log("a")), "other": gzip.compress(log("b"))})
    assert calls_in(ask(tmp_path / "one", tmp_path / "other")) == 4


def test_compressed_logs_as_codex_writes_them(ask):
    [case] = (each for each in json.loads((FIXTURES / "cases.json").read_bytes()) if "zst" in each["name"])
    assert calls_in(ask(FIXTURES / "cases" / case["name"])) == case["expect"]["calls"]


def test_a_cut_last_line_is_damage_only_in_a_log_at_rest(ask, tmp_path):
    lay_out(
        tmp_path,
        {"growing.jsonl": log("a")[:-40], "rested.jsonl": log("b")[:-40], "whole.jsonl": log("c")[:-1]},
    )
    os.utime(tmp_path / "rested.jsonl", (1e9, 1e9))
    answer = ask(tmp_path)
    assert calls_in(answer) == 4
    assert answer["problems"] == ["Skipped 1 damaged line in `rested.jsonl`. The other lines were read."]


def test_a_database_is_read_with_its_write_ahead_log(ask, tmp_path):
    path = tmp_path / "opencode.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("pragma journal_mode = wal")
        database.executescript((FIXTURES / "cases/opencode-plain/opencode.sql").read_text("utf-8"))
        assert calls_in(ask(tmp_path)) == calls_in(ask(path, also_readable=[f"{path}-wal"])) == 3


COMMIT_DURING_READ = """async (before, after, database, opensLeft) => {
  const { takeFrom } = await load("host/terminal/queue.js");
  const bytes = { db: Uint8Array.fromBase64(database), "db-wal": Uint8Array.fromBase64(before) };
  const { statSync, openSync } = Deno;
  Deno.statSync = (path) => ({ size: bytes[path].length, mtime: new Date(1) });
  Deno.openSync = (path) => {
    if (path === "db-wal" && --opensLeft === 0) bytes[path] = Uint8Array.fromBase64(after);
    let at = 0;
    return {
      seekSync(to) {
        at = to;
      },
      readSync(into) {
        const part = bytes[path].subarray(at, at + into.length);
        into.set(part);
        at += part.length;
        return part.length;
      },
      close() {},
    };
  };
  try {
    const jobs = [{ path: "opencode.db", location: "db", wal: "db-wal", stamp: { size: 1 } }];
    const [[, result]] = await Array.fromAsync(takeFrom({ jobs, counters: new Int32Array(2) }));
    return opensLeft > 0 ? "too late" : result.reason ?? JSON.stringify(result.threads);
  } finally {
    Object.assign(Deno, { statSync, openSync });
  }
}"""


def test_a_commit_just_after_a_checkpoint_has_the_database_read_again(engine, tmp_path):
    path, wal = tmp_path / "opencode.db", tmp_path / "opencode.db-wal"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("pragma journal_mode = wal")
        database.executescript((FIXTURES / "cases/opencode-plain/opencode.sql").read_text("utf-8"))
        database.execute("pragma wal_checkpoint")
        before = wal.read_bytes()
        database.execute("update session set id = 'ses_other'")
        database.execute("update message set session_id = 'ses_other'")
        old, new, stored = (
            b64encode(each).decode() for each in (before, wal.read_bytes(), path.read_bytes())
        )
    # The commit lands before each of the reader's accesses to the write-ahead log in turn.
    later, *during = (engine.evaluate(COMMIT_DURING_READ, old, new, stored, nth) for nth in range(1, 20))
    assert "ses_other" in later and set(during) == {later, "too late"}


def test_several_threads_read_every_file_once(ask, tmp_path):
    padding = as_bytes([{"padding": "x" * 10**6}]) * 4
    assert calls_in(ask(lay_out(tmp_path, {f"{n}.jsonl": log(f"s{n}") + padding for n in range(16)}))) == 32


def test_the_later_input_wins_and_an_unknown_name_is_said(ask, two_months):
    typed = "cached share: 12%\ncachd shar within a trn: 5%"
    later, earlier = ask(two_months, typed), ask(typed, two_months)
    assert [each["document"]["figures"]["cachedShare"] for each in (later, earlier)] == [0.12, 0.6]
    assert "No metric is called “cachd shar within a trn”" in later["problems"][0]


def test_a_verdict_on_a_spread_names_its_ends(ask):
    rows = ask(
        "callsPerSession 300\ncachedShare 12%", beside="Nixon et al. 2026, FreeInference Agentic Trace"
    )
    [outside] = (line for line in rows["text"].splitlines() if "outside" in line)
    assert "P10 to P90: 8 to 231" in outside
    assert rows["text"].count("P10") == 1


def test_piped_logs_count_with_the_others(ask, two_months):
    assert calls_in(ask(log("piped").decode(), two_months)) == 7


def test_a_link_is_not_mixed_with_own_figures(ask, js, two_months):
    fragment = js("compare/link.js", "toFragment", ask("cached share: 12%")["document"])
    answer = ask(two_months, f"https://example.org/compare/{fragment}")
    assert answer["document"]["figures"] == {"cachedShare": 0.12}
    assert "never mixed" in answer["problems"][0]


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({"model": "two"}, "“two”. Its models: one."),
        ({"from": "2026-11-01"}, "Its months: 2026-09, 2026-10."),
    ],
)
def test_a_filter_that_leaves_nothing_says_what_there_is(ask, two_months, chosen, said):
    answer = ask(two_months, "cached share: 12%", filter=chosen)
    assert answer["document"] is None
    assert said in answer["problems"][0]
    assert "Left out “Typed figures”, which cannot be narrowed" in answer["problems"][1]


def test_an_agent_filters_logs_and_names_typed_figures(ask, two_months):
    answer = ask(two_months, "cached share: 12%", filter={"agent": "codex"})
    assert (answer["document"]["figures"], answer["document"]["agents"]) == ({"cachedShare": 0.12}, ["codex"])
    assert "“codex”. Its agents: claude-code." in answer["problems"][0]


@pytest.mark.parametrize("chosen", [{"model": "two"}, {"from": "2026-11-01"}])
def test_problems_for_a_script_name_no_unlisted_model(ask, two_months, chosen):
    said = " ".join(ask(two_months, "cached share: 12%", filter=chosen, json=True)["problems"])
    assert "Its models: 1 unlisted model." in said and "two" not in said


def test_a_report_without_a_figure_says_why(ask):
    [problem] = ask('{"daily": []}')["problems"]
    assert "The report is empty" in problem


def test_files_that_are_not_opened_get_their_own_cause(ask, tmp_path):
    lay_out(tmp_path, {"auth.json": b"{}", "mine.txt": b"cachedShare 9%", "logs/notes.txt": b""})
    assert "only logs among them" in ask(tmp_path / "auth.json", tmp_path / "mine.txt")["problems"][0]
    (tmp_path / "logs/gone.jsonl").symlink_to(tmp_path / "absent")
    [problem] = ask(tmp_path / "logs")["problems"]
    assert "would not open (`gone.jsonl`)" in problem


def test_the_month_before_comes_from_logs_or_from_two_saved_comparisons(ask, two_months):
    direct = ask(two_months, filter=OCTOBER | {"previous": True})
    saved = [json.dumps(ask(two_months, filter=month)["document"]) for month in (OCTOBER, SEPTEMBER)]
    restored = ask(*saved, filter={"previous": True})
    for answer in (direct, restored):
        assert (calls_in(answer), answer["problems"]) == (3, [])
        assert answer["document"]["previous"]["totals"]["calls"] == 2
    assert "--previous" in ask(*saved)["problems"][-1]


def test_a_choice_that_cannot_be_met_is_said(ask):
    beside, previous = ask("cached share: 12%", beside="nobody", filter={"previous": True})["problems"]
    assert "can stand beside “nobody”" in beside
    assert "No earlier period" in previous


def test_the_site_does_not_carry_the_terminal():
    hosts = [path for path in web_assets({}).files if "/host/" in path]
    assert hosts
    assert not [path for path in hosts if "/terminal/" in path]
