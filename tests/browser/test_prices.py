"""The analysis worker loads the built price list with the logs, and does without it."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.engine.logs.rows import Claude, as_bytes
from tests.support.server import serve

LOG = as_bytes([Claude().user(0), Claude().call(1, model="claude-opus-4-7")]).decode()
READING = """async ([log, hasList]) => {
  const script = document.querySelector("script[src$='/ui/site.js']").src;
  const { openLogs } = await import(new URL("../host/analysis.js", script));
  const { reading } = await new Promise((resolve, onFailure) => {
    // An answer may come before the list does.
    const onAnalysis = (analysis) => (hasList && !analysis.reading.prices) || resolve(analysis);
    const logs = openLogs({ rows: [], mappings: [] }, { onProgress() {}, onAnalysis, onFailure });
    logs.add([{ path: "a.jsonl", file: new File([log], "a.jsonl") }]);
  });
  return reading;
}"""


def test_logs_are_priced(compare):
    reading = compare.evaluate(READING, [LOG, True])
    assert reading["totals"]["costUsd"] > 0
    assert reading["prices"].keys() == {"version", "date"}


@pytest.mark.slow
def test_without_the_list_only_cost_is_unmeasured(page, site, tmp_path):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("prices.json"))
    with serve(tmp_path / "site") as url:
        page.goto(f"{url}compare/")
        reading = page.evaluate(READING, [LOG, False])
    assert reading["totals"]["calls"] == 1
    assert "could not be loaded" in reading["unmeasured"]["costPerTurn"]


@pytest.mark.slow
def test_a_list_that_hangs_delays_nothing_and_is_used_when_it_comes(compare):
    held = []
    compare.context.route("**/prices.json", lambda route: held.append(route))
    compare.set_input_files(
        "input[type=file]:not([webkitdirectory])", {"name": "a.jsonl", "mimeType": "", "buffer": LOG.encode()}
    )
    expect(compare.get_by_text("cost unknown (the price list did not load)")).to_be_visible()
    held[0].continue_()
    expect(compare.get_by_text("prompt tokens, $0.01 at list prices")).to_be_visible()


@pytest.mark.slow
def test_the_line_names_the_model_without_a_price(compare):
    log = LOG.replace("claude-opus-4-7", "acme-9").encode()
    compare.set_input_files(
        "input[type=file]:not([webkitdirectory])", {"name": "a.jsonl", "mimeType": "", "buffer": log}
    )
    expect(compare.get_by_text("cost unknown (the price list lacks acme-9)")).to_be_visible()
