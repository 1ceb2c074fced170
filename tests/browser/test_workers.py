"""What the engine's tables cannot show: real workers, a browser's streams, and the security policy."""

import json
import shutil
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler

import pytest

from refdist.build.policy import CHARSET, with_policy
from tests.engine.logs.rows import DAY, FIXTURES, Claude, as_bytes, case_files, encoded, pick
from tests.support.deno import WEB
from tests.support.server import Server, running, serve

CASES = json.loads((FIXTURES / "cases.json").read_text(encoding="utf-8"))
SAMPLE = (
    "claude-subagent-files",
    "claude-fork-replays-history",
    "codex-fork-replay",
    "codex-zst-and-archive",
)
LOG = as_bytes([Claude().user(0, "Zähle → 🫙"), Claude().call(1)], ensure_ascii=False)
PAGE = f"<!doctype html>{CHARSET}<title>Workers</title>"
WORKERS = ("analysis-worker.js", "reader-worker.js", "text-worker.js")

ANALYSE = """async ([files, workers]) => {
  const { openLogs } = await import("./host/analysis.js");
  const { projections } = await import("./core/reading.js");
  const picked = files.map(([path, content], lastModified) => {
    const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
    return { path, file: new File([bytes], path.split("/").at(-1), { lastModified }) };
  });
  let logs;
  return new Promise((resolve) => {
    const onAnalysis = ({ reading, report }) =>
      resolve({ reading: { ...reading, ...projections(reading) }, report });
    const onFailure = () => resolve("failed");
    logs = openLogs({ rows: [], mappings: [] }, { onProgress() {}, onAnalysis, onFailure, workers });
    logs.add(picked);
  }).finally(() => logs.stop());
}"""
READ = """async ([text, catalog, abort]) => {
  const { readInWorker } = await import("./host/text.js");
  const { projections } = await import("./core/reading.js");
  const control = new AbortController();
  const readings = readInWorker({ text }, { catalog }, control.signal)
    .then((parts) => parts.map(({ reading }) => ({ ...reading, ...projections(reading) })));
  if (abort) control.abort();
  return readings.catch((error) => (error.name === "AbortError" ? "aborted" : "failed"));
}"""
# It blocks, so the request has been made or refused before the worker can answer and be ended.
REQUEST = """
try {
  const request = new XMLHttpRequest();
  request.open("GET", "%s", false);
  request.send();
} catch {}
"""


def analyse(page, files, workers=1):
    return page.evaluate(ANALYSE, [encoded(files), workers])


def read(page, catalog, abort=False):
    return page.evaluate(READ, ["cachedShare 0.9", catalog, abort])


@pytest.fixture(scope="module")
def open_scripts(browser, tmp_path_factory):
    """Opens a page beside a copy of the scripts. {name: code} is appended to those in host/; None deletes."""
    with ExitStack() as stack:

        def open_page(changes=None, html=None):
            folder = shutil.copytree(WEB, tmp_path_factory.mktemp("scripts") / "web")
            (folder / "index.html").write_text(html or with_policy(PAGE))
            for name, code in (changes or {}).items():
                script = folder / "host" / name
                if code is None:
                    script.unlink()
                else:
                    script.write_bytes(script.read_bytes() + code.encode())
            url = stack.enter_context(serve(folder))
            page = stack.enter_context(browser.new_page())
            page.goto(url)
            return page

        yield open_page


@pytest.fixture(scope="module")
def intact(open_scripts):
    return open_scripts()


@pytest.fixture(scope="module")
def has_zstd(intact):
    return intact.evaluate(
        "() => { try { return !!new DecompressionStream('zstd') } catch { return false } }"
    )


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=case["name"], marks=() if case["name"] in SAMPLE else pytest.mark.slow)
        for case in CASES
    ],
)
def test_totals_whatever_the_order_and_number_of_workers(intact, has_zstd, case):
    files = case_files(case["name"])
    reading = analyse(intact, files)["reading"]
    expected = case["expect"] if has_zstd else case.get("expectWithoutZstd", case["expect"])
    assert pick(reading, case["expect"]) == expected
    assert analyse(intact, files[::-1], workers=3)["reading"] == reading


@pytest.mark.slow
def test_more_files_than_the_workers_take_at_once(intact):
    files = {f"a/{number}.jsonl": [Claude(f"s{number}").call(1)] for number in range(130)}
    assert analyse(intact, files, workers=2)["reading"]["totals"]["sessions"] == len(files)


@pytest.mark.slow
@pytest.mark.parametrize("spare", [0, 1, 50])
def test_files_in_one_stream_keep_their_own_bytes(intact, spare):
    """The second file starts just before a chunk ends, and no file ends in a newline."""
    first = LOG.strip().ljust(2**20 - spare)
    second = as_bytes([Claude("s2").call(1)]).decode().strip().ljust(600_000).encode("utf-16")
    third = as_bytes([Claude("s3").call(1)]).strip().ljust(1_300_000)
    reading = analyse(intact, {"a/1.jsonl": first, "a/2.jsonl": second, "a/3.jsonl": third})["reading"]
    assert (reading["totals"]["sessions"], reading["problems"]) == (3, [])


@pytest.mark.slow
def test_zstd_is_read_or_named(intact, has_zstd):
    analysis = analyse(intact, case_files("codex-zst-and-archive"))
    reasons = sorted(group["reason"] for group in analysis["report"]["skipped"])
    assert reasons == (["twin"] if has_zstd else ["compressed", "twin"])
    assert any(problem["code"] == "zstdFiles" for problem in analysis["reading"]["problems"]) != has_zstd


class Picks:
    """Drives `openLogs` with files on disk, which can change after they are picked."""

    OPEN = """async () => {
      const { openLogs } = await import("./host/analysis.js");
      document.body.innerHTML = "<input type=file webkitdirectory>";
      window.seen = [];
      window.logs = openLogs({ rows: [], mappings: [] }, {
        onProgress() {},
        onAnalysis: ({ reading, report }) =>
          seen.push([reading.totals.calls, report.read, report.problems.length, reading.filters ?? null]),
        onFailure: () => seen.push("failed"),
        workers: 1,
      });
    }"""
    TAKE = """(name) => {
      const picker = document.querySelector("input");
      window[name] = [...picker.files].map((file) => ({ file, path: file.webkitRelativePath }));
      for (const { file } of window[name]) file.size;
      picker.value = "";
    }"""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        page.evaluate(self.OPEN)

    def write(self, name, calls):
        """A folder with one session of that many calls, a day apart."""
        (self.folder / name).mkdir(exist_ok=True)
        rows = [Claude(name).call(day * DAY) for day in range(calls)]
        (self.folder / name / f"{name}.jsonl").write_bytes(as_bytes(rows))

    def pick(self, **folders):
        """Writes and picks each folder, and makes its files a variable of that name."""
        for name, calls in folders.items():
            self.write(name, calls)
            self.page.set_input_files("input", self.folder / name)
            self.page.evaluate(self.TAKE, name)

    def after(self, script):
        """The one thing that is reported next: calls, files read, problems and filters."""
        self.page.evaluate(f"async () => {{ {script} }}")
        self.page.wait_for_function("() => seen.length")
        [outcome] = self.page.evaluate("() => seen.splice(0)")
        return outcome


@pytest.fixture
def picks(intact, tmp_path):
    yield Picks(intact, tmp_path)
    intact.evaluate("() => logs.stop()")


@pytest.mark.slow
def test_what_was_read_outlasts_its_file(picks):
    picks.pick(a=2, b=1)
    assert picks.after("logs.add(a)") == [2, 1, 0, None]
    picks.write("a", 3)
    assert picks.after("logs.add(b)") == [3, 2, 0, None]
    picks.pick(a=4)
    shutil.rmtree(picks.folder / "b")
    assert picks.after("logs.add(a); logs.add(b)") == [5, 2, 0, None]


@pytest.mark.slow
def test_a_file_that_changed_before_it_was_read_is_named_until_it_is(picks):
    picks.pick(a=1, b=1)
    picks.write("b", 2)
    assert picks.after("logs.add(a); logs.add(b)") == [1, 1, 1, None]
    assert picks.after("logs.add(b)") == [1, 1, 1, None]
    picks.pick(b=2)
    assert picks.after("logs.add(b)") == [3, 2, 0, None]


@pytest.mark.slow
def test_cancel_drops_only_the_picks_in_progress_and_no_filter(picks):
    picks.pick(a=3, b=4)
    later, last = {"from": "2026-09-02"}, {"from": "2026-09-03"}
    assert picks.after(f"logs.add(b); logs.cancel(); logs.add(a); logs.setFilter({later})") == [
        2,
        1,
        0,
        later,
    ]
    assert picks.after(f"logs.add(b); logs.setFilter({last}); logs.cancel()") == [1, 1, 0, last]
    assert picks.after("logs.add(b); await 0; logs.cancel(); logs.setFilter({})") == [3, 1, 0, None]
    assert picks.after(f"logs.setFilter({later}); logs.setFilter({last}); logs.add(b)") == [3, 2, 0, last]


@pytest.mark.slow
def test_a_reader_that_fails_costs_only_its_pick(open_scripts, tmp_path):
    fault = (
        """addEventListener("message", ({ data }) => { if (data.batch[0].path < "b") throw new Error() });"""
    )
    picks = Picks(open_scripts({"reader-worker.js": fault}), tmp_path)
    picks.pick(a=1, b=2, c=4)
    assert picks.after("logs.add(b)") == [2, 1, 0, None]
    assert picks.after("logs.add(a)") == "failed"
    assert picks.after("logs.add(c)") == [6, 2, 0, None]


@pytest.mark.slow
def test_text_is_read_in_a_worker_unless_it_is_withdrawn(intact, catalog):
    [reading] = read(intact, catalog)
    assert (reading["format"], len(reading["findings"])) == ("typed", 1)
    assert read(intact, catalog, abort=True) == "aborted"


@pytest.mark.parametrize(
    "fault", [None, pytest.param("throw new Error();", marks=pytest.mark.slow)], ids=["missing", "throws"]
)
@pytest.mark.parametrize("script", WORKERS)
def test_a_worker_that_does_not_load_reports_failure(open_scripts, catalog, script, fault):
    page = open_scripts({script: fault})
    outcome = read(page, catalog) if script == "text-worker.js" else analyse(page, {"a.jsonl": LOG})
    assert outcome == "failed"


@pytest.fixture
def other_origin():
    """A second loopback server, and the names that it was asked for."""
    asked = set()

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.add(self.path.removeprefix("/"))
            self.send_error(404)

        def log_message(self, *_):
            pass

    with running(Server(("127.0.0.1", 0), Recorder)) as server:
        yield f"http://127.0.0.1:{server.server_port}/", asked


@pytest.mark.parametrize(
    ("html", "arrives"), [(with_policy(PAGE), set()), (PAGE, set(WORKERS))], ids=["policy", "control"]
)
def test_no_worker_can_reach_another_origin(open_scripts, other_origin, catalog, html, arrives):
    url, asked = other_origin
    page = open_scripts({script: REQUEST % (url + script) for script in WORKERS}, html)
    assert analyse(page, {"a.jsonl": LOG})["reading"]["totals"]["calls"] == 1
    assert read(page, catalog)[0]["findings"]
    assert asked == arrives
