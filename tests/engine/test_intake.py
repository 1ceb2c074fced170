"""What a source is, and which readings count."""

import gzip

import pytest

from tests.engine.logs.rows import Claude, as_bytes, encoded
from tests.support.commands import ROOT
from tests.support.deno import ScriptError

LOG = as_bytes([Claude().user(0), Claude().call(1)])
FIGURES = b"cachedShare 91%\n"
STREAM = b'{"type": "turn.completed", "usage": {"input_tokens": 10, "cached_input_tokens": 5}}\n'
FOREIGN = b'{"level": "info", "said": "started"}\n'
KINDS = """async (files, text, catalog) => {
  const given = text === null ? { files: pickedFiles(files) } : { text };
  return (await (await load("intake/read.js")).readGiven(given, { catalog })).map(({ kind }) => kind);
}"""


@pytest.mark.parametrize(
    ("name", "content", "kinds"),
    [
        ("a.jsonl", LOG, ["logs"]),
        ("renamed.txt", LOG, ["logs"]),
        ("late.txt", b"\n" * 300_000 + LOG, ["logs"]),
        ("piped", LOG, ["logs"]),
        ("piped", gzip.compress(LOG), ["logs"]),
        ("piped", LOG.decode().encode("utf-16"), ["logs"]),
        ("piped", FIGURES + LOG, ["reports", "logs"]),
        ("piped", FIGURES, ["reports"]),
        ("piped", b"#figures=cut", ["link"]),
        ("piped", b"", ["unreadable"]),
        ("stream.jsonl", STREAM, ["reports"]),
        ("stream.jsonl", STREAM * 4000, ["reports"]),
        ("typed.jsonl", b'{"cachedShare": 0.9}', ["reports"]),
        ("other.jsonl", FOREIGN, ["logs"]),
        ("other.jsonl", FOREIGN * 8000, ["logs"]),
        ("empty.jsonl", b"", ["logs"]),
        ("logs.tar.gz", gzip.compress(LOG), ["unreadable"]),
        ("auth.json", LOG, ["private"]),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else None,
)
def test_what_a_file_is(engine, catalog, name, content, kinds):
    assert engine.evaluate(KINDS, encoded({name: content}), None, catalog) == kinds


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (LOG + FIGURES, ["logs", "reports"]),
        (b"```\n" + LOG + b"```", ["logs"]),
        (b"https://example.org/compare/#figures=cut", ["link"]),
        (b" \n", []),
    ],
    ids=range(4),
)
def test_what_a_paste_is(engine, catalog, text, kinds):
    assert engine.evaluate(KINDS, [], text.decode(), catalog) == kinds


def test_a_log_that_is_one_document_does_not_hide_its_neighbour(engine):
    document = next((ROOT / "tests/fixtures/logs/cases/gemini-traps").rglob("session-*.json")).read_text()
    script = 'async (text) => (await load("intake/pasted-log.js")).splitOffLogs(text).logs'
    logs = engine.evaluate(script, document + LOG.decode())
    assert sorted(map(str.strip, logs)) == sorted([document.strip(), LOG.decode().strip()])


@pytest.fixture
def read_with(engine, catalog):
    """Reads a report whose module is loaded by the given function."""
    script = """async (text, catalog) => {
      const family = (await load("paste/families.js")).FAMILIES.find(({ marker }) => marker?.test(text));
      const own = family.load;
      family.load = %s;
      return readText(text, { catalog }).finally(() => { family.load = own });
    }"""
    return lambda load: engine.evaluate(script % load, "Usage Report", catalog)


def test_a_reader_that_crashes_is_not_taken_for_a_lost_connection(read_with):
    with pytest.raises(ScriptError, match="a bug"):
        read_with("async () => ({ read() { throw new TypeError('a bug') } })")
    [reading] = read_with("() => Promise.reject(new TypeError('Failed to fetch'))")
    assert "Check the connection" in reading["problems"][0]


def reading(format="typed", month=None, **fields):
    findings = [{"metric": "cachedShare", "where": {}, "figure": {"value": 0.5}}]
    dates = month and {"from": f"2026-{month}-01", "to": f"2026-{month}-30"}
    return {
        "format": format,
        "findings": findings,
        **({"period": dates, "filters": dates} if dates else {}),
        **fields,
    }


SAVED = [reading("comparison", "10"), reading("comparison", "09")]
EMPTIED = reading("logs", "09", findings=[], extent={"agents": ["codex"], "months": ["2026-10"]})


@pytest.mark.parametrize(
    ("newest_first", "chosen", "outcome"),
    [
        ([reading(), reading()], {}, [0, 1]),
        ([reading(), reading("logs", "09"), reading()], {}, [0, 1, "wouldFillIn"]),
        ([EMPTIED, reading()], {}, [0, "wouldFillIn"]),
        ([reading(shared=True), reading()], {}, [0, "notMixed"]),
        ([reading(), reading("example")], {}, [0, "notMixed"]),
        ([EMPTIED, reading()], {"from": "2026-09-01"}, ["nothingFits", "notNarrowed"]),
        ([reading(agents=["pi"]), reading(agents=["codex"])], {"agent": "codex"}, ["notNarrowed", 0]),
        (SAVED, {}, [0, "wouldFillIn"]),
        (SAVED[::-1], {"previous": True, "from": "2026-10-01"}, [1, 0]),
    ],
)
def test_each_reading_has_a_rank_or_a_reason(engine, newest_first, chosen, outcome):
    script = """async (given, filter) => {
      const { counted, leftOut } = (await load("compare/precedence.js")).whichCount(given, filter);
      return given.map((reading) => leftOut.get(reading)?.code ?? counted.indexOf(reading));
    }"""
    assert engine.evaluate(script, newest_first, chosen) == outcome
