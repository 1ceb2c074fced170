"""Measures the peak memory of `refdist compare` on a table of calls, for sessions of several lengths."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.timing import report

MOST_MEGABYTES = 1000
SHAPES = {"25 calls to a session": 25, "3 calls to a session": 3, "no session column": None}


def write_table(path, rows, session_length):
    """Returns the sum of its prompt tokens."""
    draw, total = random.Random(0).randrange, 0
    label = "session" if session_length else "request"
    with path.open("w") as table:
        table.write(f"time,{label},model,prompt_tokens,cache_read_tokens,output_tokens\n")
        for row in range(rows):
            prompt = draw(1000, 150_000)
            total += prompt
            name = f"{row // (session_length or 1):032x}"
            table.write(f"{1_790_000_000 + 5 * row},{name},gpt-5,{prompt},{draw(prompt)},{draw(2000)}\n")
    return total


def peak_megabytes(path, prompt_tokens):
    """That of the largest process, which is Deno."""
    command = [sys.executable, "-m", "refdist", "compare", "--json", path]
    environment = {**os.environ, "XDG_CACHE_HOME": str(path.parent / "cache")}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        assert json.load(process.stdout)["totals"]["promptTokens"] == prompt_tokens
        usage = os.wait4(process.pid, 0)[2]
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    print(f"A table of {rows:,} calls (the target is for a million)")
    with tempfile.TemporaryDirectory(prefix="refdist-table-") as scratch:
        path = Path(scratch) / "calls.csv"
        for shape, session_length in SHAPES.items():
            peak = peak_megabytes(path, write_table(path, rows, session_length))
            report(f"  {shape}", peak, "MB", MOST_MEGABYTES)


if __name__ == "__main__":
    main()
