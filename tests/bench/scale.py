"""Builds at today's size, at 3,000 references and at the limit, and refuses what is too large."""

import json
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import refdist
from refdist.base.clock import current_time
from refdist.format.syntax import MAX_ENTRIES
from refdist.project import BUILT_IN_FOLDER
from refdist.project.settings import read_config
from refdist.render import Site, render
from tests.bench.timing import compile_as_installed, first_paste_ms, report
from tests.support.browser import launch
from tests.support.commands import ROOT, copy_checkout, run, snapshot
from tests.support.documents import document, reference, write
from tests.support.server import serve

MEMORY_CAP_MB = 300
TOO_LARGE = {
    "1 GB": None,
    "8 MB of nesting": "[" * 8_000_000,
    "8 MB of empty objects": json.dumps(document(references=[{}] * 2_000_000)),
    "20,001 references": json.dumps(document(*(reference(citation=f"c{n}") for n in range(20_001)))),
}


def filler(library):
    """Copies of the built-in references under new names, up to 300 metrics and 3,000 references."""
    metric_count, missing = 300 - len(library.metrics), 3000 - len(library.references)
    models = [each.to_json() for each in library.references if each.unit == "count"]
    metrics = [
        {"id": f"m{n}", "title": f"Metric {n}", "unit": "count", "group": "More"} for n in range(metric_count)
    ]
    references = [
        models[n % len(models)]
        | {"metric": f"m{n % metric_count}", "citation": f"Study {n // metric_count}.{n % 8}"}
        for n in range(missing)
    ]
    return document(*references, metrics=metrics)


def plain_twin(project, folder):
    """The same pages as files, with the same theme and navigation, and no hook."""
    library = refdist.load_library(project)
    copy_checkout(folder, BUILT_IN_FOLDER)
    config = read_config(ROOT / "mkdocs.yml")
    site = Site(templates=ROOT / "templates", docs=ROOT / "docs", nav=config["nav"], now=current_time())
    rendered = render(library, site)
    for path, content in rendered.files.items():
        (folder / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / path).write_text(content)
    config |= {
        "hooks": [],
        "nav": rendered.nav,
        "extra_css": rendered.web.styles,
        "extra_javascript": [{"path": rendered.web.script, "type": "module"}],
    }
    write(folder / "mkdocs.yml", config)
    return folder


def seconds(*command, status=0, **options):
    start = time.perf_counter()
    result = run(*command, **options)
    assert result.returncode == status and "Traceback" not in result.stderr, result.stderr
    return time.perf_counter() - start


def measure_build(project, name, count):
    twin = plain_twin(project, project.with_name(f"{project.name}-plain"))
    rounds = [
        [seconds("mkdocs", "build", "--strict", cwd=each) for each in (project, twin)] for _ in range(count)
    ]
    ours = median(pair[0] for pair in rounds)
    ratio = median(a / b for a, b in rounds)
    print(f"{f'Build over plain Material, {name} ({ours:.1f} s)':58} {ratio:7.2f} x", flush=True)
    built = snapshot(project / "site")
    pages = len(built["metrics/cached-share/index.html"])
    return ours, sum(map(len, built.values())), pages, len(built["data/references.json"])


def measure_limit(folder):
    """One build with as many references as a document may hold: 250 metrics from 80 publications."""
    project = copy_checkout(folder, BUILT_IN_FOLDER)
    checkable = {"statistic": "median", "p10": 0.5, "p90": 0.99, "locator": "Table 1", "asPrinted": "91%"}
    references = (
        reference(metric=f"m{n % 250}", citation=f"arXiv:2601.{n // 250:05}", **checkable)
        for n in range(MAX_ENTRIES)
    )
    run("refdist", "update", write(folder / "limit.json", document(*references)), cwd=project, check=True)
    build = subprocess.Popen([sys.executable, "-m", "refdist", "build"], cwd=project)
    _, status, usage = os.wait4(build.pid, 0)
    assert status == 0
    size = sum(path.stat().st_size for path in (project / "site").rglob("*") if path.is_file())
    print(
        f"Build at {MAX_ENTRIES:,} references: {usage.ru_utime + usage.ru_stime:.0f} s of CPU, "
        f"{usage.ru_maxrss / 1024:.0f} MB of memory, {size / 1e6:.0f} MB of site"
    )


def measure_refusals(folder):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_MB * 2**20,) * 2)

    for name, text in TOO_LARGE.items():
        with (folder / "large.json").open("w") as file:
            file.write(text) if text else file.truncate(10**9)
        times = [
            seconds("refdist", "check", "large.json", status=1, cwd=folder, preexec_fn=cap) for _ in range(3)
        ]
        report(f"Refusing {name}, within {MEMORY_CAP_MB} MB", median(times), "s", 1)


def main():
    compile_as_installed()
    with TemporaryDirectory() as scratch:
        small = copy_checkout(Path(scratch, "small"), BUILT_IN_FOLDER)
        large = shutil.copytree(small, Path(scratch, "large"))
        added = write(Path(scratch, "filler.json"), filler(refdist.load_library(small)))
        run("refdist", "update", added, cwd=large, check=True)

        before, after = measure_build(small, "built-in sets", 9), measure_build(large, "3,000 references", 3)
        duration, size, page, data = (b / a for a, b in zip(before, after, strict=True))
        report("Growth of build time; the limit is the data's growth", duration, "x", round(data, 1))
        report("Growth of the site's bytes", size, "x", round(data, 1))
        report("Growth of one metric's page", page, "x", 1)
        with serve(large / "site") as url, sync_playwright() as playwright:
            text = (ROOT / "tests/fixtures/paste/ccusage20-unified-by-agent.json").read_text()
            report(
                "Paste to verdict, 3,000 references",
                first_paste_ms(launch(playwright), f"{url}compare/", text),
                "ms",
                200,
            )
        measure_refusals(Path(scratch))
        measure_limit(Path(scratch, "limit"))


if __name__ == "__main__":
    main()
