"""Times the measuring of generated logs, interleaved with a plain read of them and with ccusage.

Each round starts a fresh browser. Its time runs from the files picked on compare/ to the drawn
profile, and its totals must be the generator's. The picker is open for a moment before that, as a
person's is, and the page starts its workers meanwhile.

Memory is the peak proportional set size of the browser's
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

from tests.support import browser as chromium
from tests.support import make_logs
from tests.support.commands import build_site
from tests.support.server import serve

SEED = 1
MOST_TIMES_CCUSAGE = 3.0
CHOOSING_MS = 1500
MOST_FILTER_MS = 150
MOST_MEGABYTES = 200
# Not mapped program files: their share shifts whenever another browser starts or ends.
OWN_MEMORY = ("Pss_Anon:", "Pss_Shmem:")

# From the next change of any control to the frame after its figures are in the page.
START_CLOCK = """() => {
  const root = document.getElementById("refdist");
  let longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: "longtask" });
  window.clock = new Promise((resolve) => {
    function begin() {
      const start = performance.now();
      const stop = () => resolve({ longestTask, seconds: (performance.now() - start) / 1000 });
      new MutationObserver(
        () => root.dataset.state === "ready" && requestAnimationFrame(() => setTimeout(stop)),
      ).observe(root, { attributeFilter: ["data-state"] });
    }
    addEventListener("change", begin, { capture: true, once: true });
  });
}"""

# By their place among the dates. The generated logs lie in one month, so choosing it measures every call.
# The figures for all dates are kept, so going back to them takes only the drawing.
FILTERS = {"a change of filter": 1, "back to all dates": 0}
CHOOSE_DATES = """(index) => {
  const dates = document.getElementById("refdist-dates");
  dates.selectedIndex = index;
  dates.dispatchEvent(new Event("change", { bubbles: true }));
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
def opened(playwright, url):
    browser = chromium.launch(playwright)
    try:
        page = browser.new_page()
        page.goto(f"{url}compare/")
        # A browser is busy for a moment after it starts.
        page.wait_for_timeout(1500)
        yield page
    finally:
        browser.close()


def stream_bytes(page, folder):
    page.set_content("<input type=file webkitdirectory>")
    page.set_input_files("input", folder)
    return page.evaluate(STREAM_ONLY)["seconds"]


def measure(page, folder):
    with page.expect_file_chooser() as chooser:
        page.press("#refdist-folder", "Space")
    page.wait_for_timeout(CHOOSING_MS)
    page.evaluate(START_CLOCK)
    chooser.value.set_files(folder)
    return page.evaluate("clock")


def change_filter(page, index):
    page.evaluate(START_CLOCK)
    page.evaluate(CHOOSE_DATES, index)
    return page.evaluate("clock")["seconds"]


def check_totals(totals, truth):
    if not totals.get("costUsd") or totals | truth != totals:
        sys.exit(f"No cost, or wrong totals: {totals}, where the generator wrote {truth}")


def megabytes_of(process_ids):
    kilobytes = 0
    for process_id in process_ids:
        with suppress(OSError):
            lines = Path(f"/proc/{process_id}/smaps_rollup").read_text().splitlines()
            kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith(OWN_MEMORY))
    return kilobytes * 1024 / 1e6


def peak_megabytes(page, folder):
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
    measure(page, folder)
    finished.set()
    return max(*samples, megabytes_of(process_ids)) - samples[0]


def benchmark(site, folder, truth, rounds):
    programs = {"plain read": read_plainly} | ({"ccusage": run_ccusage} if shutil.which("ccusage") else {})
    seconds = {name: [] for name in [*programs, "browser, bytes only", "refdist"]}
    longest_task = 0
    filters = {name: [] for name in FILTERS}
    with sync_playwright() as playwright, serve(site) as url:
        for _ in range(rounds):
            for name, program in programs.items():
                seconds[name].append(timed(lambda program=program: program(folder)))
            with opened(playwright, url) as page:
                seconds["browser, bytes only"].append(stream_bytes(page, folder))
            with opened(playwright, url) as page:
                result = measure(page, folder)
                [stored] = json.loads(page.evaluate("sessionStorage['refdist.figures.v1']"))
                check_totals(stored["totals"], truth)
                for name, index in [*FILTERS.items()] * 2:
                    filters[name].append(1000 * change_filter(page, index))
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
        for name, times in filters.items():
            spread = f"{median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})"
            print(f"  {name}: {spread} (target for 500 MB: at most {MOST_FILTER_MS})")
        print(f"  longest task on the page: {f'{longest_task:.0f}' if longest_task else 'under 50'} ms")
        if Path("/proc/self/smaps_rollup").exists():
            with opened(playwright, url) as page:
                memory = peak_megabytes(page, folder)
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
        with tempfile.TemporaryDirectory() as project:
            benchmark(build_site(Path(project)), folder, truth, options.rounds)


if __name__ == "__main__":
    main()
