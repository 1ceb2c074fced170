"""Times the measuring of generated logs, interleaved with a plain read of them and with ccusage.

Each round starts a fresh browser. Its time runs from the picked files to the finished reading, and
its totals must be the generator's. Memory is the peak proportional set size of the browser's
processes, over what they held while idle; it needs Linux, and a round of its own, as sampling
slows the browser down.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import refdist
from refdist.render.catalog import catalog as render_catalog
from tests.support import browser as chromium
from tests.support import make_logs
from tests.support.commands import ROOT
from tests.support.server import serve

SEED = 1
MOST_TIMES_CCUSAGE = 2.5
MOST_MEGABYTES = 200
# Not mapped program files: their share shifts whenever another browser starts or ends.
OWN_MEMORY = ("Pss_Anon:", "Pss_Shmem:")

MEASURE = """async (catalog) => {
  const start = performance.now();
  let longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: "longtask" });
  const modules = [import("./host/analysis.js"), import("./host/picked.js")];
  const [{ openLogs }, { sortPicked }] = await Promise.all(modules);
  const picker = document.querySelector("input");
  const files = [...picker.files].map((file) => ({ file, path: file.webkitRelativePath }));
  const { logs } = await sortPicked(files, true, catalog);
  const { totals } = await new Promise((resolve, onFailure) => {
    const onAnalysis = ({ reading }) => resolve(reading);
    openLogs(catalog, { onProgress() {}, onAnalysis, onFailure }).add(logs);
  });
  return { totals, longestTask, seconds: (performance.now() - start) / 1000 };
}"""

STREAM_ONLY = """async () => {
  const start = performance.now();
  const files = [...document.querySelector("input").files];
  async function drain() {
    let buffer = new ArrayBuffer(1 << 20);
    for (let file; (file = files.pop()); ) {
      const reader = (window[file.name] = file.stream().getReader({ mode: "byob" }));
      for (let read; !read?.done; buffer = read.value.buffer) {
        read = await reader.read(new Uint8Array(buffer));
      }
    }
  }
  await Promise.all([drain(), drain(), drain(), drain()]);
  return { seconds: (performance.now() - start) / 1000 };
}"""


def generate(folder, megabytes, one_file, line_megabytes):
    command = [sys.executable, make_logs.__file__, folder, str(megabytes), str(SEED)]
    truth = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    paths = sorted(folder.rglob("*.jsonl"))
    if line_megabytes:
        rows = [json.loads(line) for line in paths[0].read_bytes().splitlines()]
        # In a row that counts, so that the totals show whether the line was read.
        next(row for row in rows if row["type"] == "user")["message"]["content"] += (
            "x" * line_megabytes * 10**6
        )
        paths[0].write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    if one_file:
        with (paths[0].parent / "joined.jsonl").open("wb") as joined:
            for path in paths:
                joined.write(path.read_bytes())
                path.unlink()
    return truth


def built_in_catalog():
    with tempfile.TemporaryDirectory() as empty_store:
        return json.loads(json.dumps(render_catalog(refdist.load_library(Path(empty_store)))))


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def read_plainly(folder):
    buffer = bytearray(1 << 20)
    for path in folder.rglob("*.jsonl"):
        with path.open("rb", buffering=0) as file:
            while file.readinto(buffer):
                pass


def run_ccusage(folder):
    with tempfile.TemporaryDirectory() as home:
        environment = {"PATH": os.environ["PATH"], "HOME": home, "CLAUDE_CONFIG_DIR": str(folder)}
        command = ["ccusage", "claude", "daily", "--json", "--offline"]
        subprocess.run(command, env=environment, check=True, capture_output=True)


@contextmanager
def picked(playwright, url, folder):
    """A page in a fresh browser, with the folder in its picker."""
    browser = chromium.launch(playwright)
    try:
        page = browser.new_page()
        page.goto(f"{url}web/")
        page.set_content("<input type=file webkitdirectory>")
        page.set_input_files("input", folder)
        # A browser is busy for a moment after it starts.
        page.wait_for_timeout(1500)
        yield page
    finally:
        browser.close()


def megabytes_of(process_ids):
    kilobytes = 0
    for process_id in process_ids:
        with suppress(OSError):
            lines = Path(f"/proc/{process_id}/smaps_rollup").read_text().splitlines()
            kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith(OWN_MEMORY))
    return kilobytes * 1024 / 1e6


def peak_megabytes(page, catalog):
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    process_ids = [process["id"] for process in processes]
    samples = [megabytes_of(process_ids)]
    finished = threading.Event()

    def sample():
        while not finished.wait(0.05):
            samples.append(megabytes_of(process_ids))

    threading.Thread(target=sample, daemon=True).start()
    page.evaluate(MEASURE, catalog)
    finished.set()
    return max(*samples, megabytes_of(process_ids)) - samples[0]


def benchmark(folder, truth, rounds):
    catalog = built_in_catalog()
    programs = {"plain read": read_plainly} | ({"ccusage": run_ccusage} if shutil.which("ccusage") else {})
    seconds = {name: [] for name in [*programs, "browser, bytes only", "refdist"]}
    longest_task = 0
    with sync_playwright() as playwright, serve(ROOT / "refdist") as url:
        for _ in range(rounds):
            for name, program in programs.items():
                seconds[name].append(timed(lambda program=program: program(folder)))
            with picked(playwright, url, folder) as page:
                seconds["browser, bytes only"].append(page.evaluate(STREAM_ONLY)["seconds"])
            with picked(playwright, url, folder) as page:
                result = page.evaluate(MEASURE, catalog)
            if result.get("totals") != truth:
                sys.exit(f"Wrong totals: {result.get('totals')}, where the generator wrote {truth}")
            seconds["refdist"].append(result["seconds"])
            longest_task = max(longest_task, result["longestTask"])

        for name, times in seconds.items():
            print(f"  {name:<20} {median(times):6.2f} s  ({min(times):.2f} to {max(times):.2f})")
        if "ccusage" in seconds:
            ratio = median(seconds["refdist"]) / median(seconds["ccusage"])
            version = subprocess.check_output(["ccusage", "--version"], text=True).strip()
            print(f"  {ratio:.2f} times {version} (target for 500 MB: at most {MOST_TIMES_CCUSAGE})")
        else:
            print("  ccusage is not on PATH. To compare with it: npm install --global ccusage@20")
        print(f"  longest task on the page: {f'{longest_task:.0f}' if longest_task else 'under 50'} ms")
        if Path("/proc/self/smaps_rollup").exists():
            with picked(playwright, url, folder) as page:
                memory = peak_megabytes(page, catalog)
            print(f"  {memory:.0f} MB over an idle browser (target for 500 MB: at most {MOST_MEGABYTES})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=500, help="of logs to generate (default: 500)")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--one-file", action="store_true", help="join all logs into one file")
    parser.add_argument("--line-megabytes", type=int, default=0, help="make one line this long")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="refdist-logs-") as scratch:
        folder = Path(scratch)
        if shutil.disk_usage(folder).free < options.megabytes * 1.2e6:
            sys.exit(f"Not enough room in {folder.parent}. Set TMPDIR to a larger disk.")
        truth = generate(folder, options.megabytes, options.one_file, options.line_megabytes)
        sizes = [path.stat().st_size for path in folder.rglob("*.jsonl")]
        print(f"Logs: {sum(sizes) / 1e6:,.0f} MB, {len(sizes):,} files, {truth['calls']:,} calls")
        print(f"Medians of {options.rounds} interleaved rounds, on {os.cpu_count()} cores")
        benchmark(folder, truth, options.rounds)


if __name__ == "__main__":
    main()
