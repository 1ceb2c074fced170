"""Times `refdist compare` on one typed figure and on generated logs, interleaved with ccusage.

Each time is that of the whole command, the start of Python and Deno included. An untimed run comes
first, which fills the disk cache and keeps the price list. The totals must be the generator's.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.bench.logs import check_totals, generate, run_ccusage, timed
from tests.bench.timing import compile_as_installed, report

MOST_TIMES_CCUSAGE = 2.0
MOST_TYPED_SECONDS = 0.5


def compare(folder, name, piped=b""):
    command = [sys.executable, "-m", "refdist", "compare", "--json", name]
    environment = {**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}
    done = subprocess.run(command, input=piped, env=environment, check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, default=500, help="of logs to generate (default: 500)")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    compile_as_installed()
    with tempfile.TemporaryDirectory(prefix="refdist-logs-") as scratch:
        folder = Path(scratch)
        truth = generate(folder, options.megabytes, one_file=False, line_megabytes=0)
        programs = {
            "one typed figure": lambda: compare(folder, "-", b"cachedShare 91%"),
            "refdist compare": lambda: check_totals(compare(folder, folder / "projects")["totals"], truth),
        }
        if shutil.which("ccusage"):
            programs["ccusage"] = lambda: run_ccusage(folder)
        rounds = [[timed(program) for program in programs.values()] for _ in range(options.rounds + 1)][1:]

    print(
        f"{options.megabytes:g} MB, medians of {options.rounds} interleaved rounds, on {os.cpu_count()} cores"
    )
    seconds = dict(zip(programs, zip(*rounds, strict=True), strict=True))
    for name, times in seconds.items():
        print(f"  {name:<20} {median(times):6.2f} s  ({min(times):.2f} to {max(times):.2f})")
    report("  one typed figure", median(seconds["one typed figure"]), "s", MOST_TYPED_SECONDS)
    if "ccusage" in seconds:
        ratio = median(seconds["refdist compare"]) / median(seconds["ccusage"])
        report("  times ccusage (the target is for 500 MB)", ratio, "", MOST_TIMES_CCUSAGE)
    else:
        print("  ccusage is not on PATH. To compare with it: npm install --global ccusage@20")


if __name__ == "__main__":
    main()
