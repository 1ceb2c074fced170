"""A paste, a log and a copy in Safari's engine."""

import pytest

from tests.support import webkit
from tests.support.commands import ROOT

pytestmark = pytest.mark.slow

LOG = next((ROOT / "tests/fixtures/logs/cost/claude-cost-plain").rglob("*.jsonl"))


def test_a_paste_and_a_log_are_read_and_each_copy_works_on_the_first_click(site_url, tmp_path):
    with webkit.open_page(tmp_path) as page:
        page.send("/url", url=f"{site_url}compare/")
        page.click("#refdist-paste")
        page.run("document.execCommand('insertText', false, 'Cached share of prompt: 91.3%')")
        assert "91.3%" in page.text("[data-state=ready] #refdist-table")

        page.type("#refdist-files", str(LOG))
        assert "Claude Code logs" in page.text(
            "[data-state=ready] #refdist-inputs:has(.rd-input + .rd-input)"
        )

        for button, said in (("summary", "summary"), ("markdown", "Markdown"), ("link", "link")):
            if button != "summary":
                page.click("#refdist-save summary")
            page.click(f"#refdist-{button}")
            assert page.text("#refdist-taken:not(:empty)").startswith(f"The {said} is copied.")

        page.type("#refdist-paste", f"{webkit.CONTROL}av")
        assert "came with the link" in page.text(".rd-guest")
