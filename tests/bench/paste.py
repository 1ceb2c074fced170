"""How long a usual paste takes to show its verdict."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.bench.timing import first_paste_ms, report
from tests.support.browser import launch
from tests.support.commands import ROOT, build_site
from tests.support.server import serve

SAMPLES = ("ccusage20-unified-by-agent.json", "ccusage20-table-wide.txt", "claude-context-terminal.txt")


def main():
    pastes = {"typed lines": "cachedShare 99%\ncallsPerSession 60"}
    pastes |= {name: (ROOT / "tests/fixtures/paste" / name).read_text() for name in SAMPLES}
    with (
        TemporaryDirectory() as folder,
        serve(build_site(Path(folder))) as url,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name, text in pastes.items():
            report(f"Paste to verdict, {name}", first_paste_ms(browser, f"{url}compare/", text), "ms", 100)


if __name__ == "__main__":
    main()
