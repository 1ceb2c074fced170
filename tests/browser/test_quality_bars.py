"""Accessibility, phones and weight, on each kind of page."""

import gzip

import pytest

from tests.support.accessibility import violations
from tests.support.commands import ROOT
from tests.support.sampling import sample
from tests.support.widget import paste, pick

SAMPLES = ROOT / "tests/fixtures/paste"
WITH_A_TABLE = [
    "compare/",
    *(
        f"metrics/{slug}/"
        for slug in (
            "tool-calls-per-turn",
            "cached-share-after-idle",
            "system-prompt-share",
            "rebilled-share",
        )
    ),
]
WITHOUT = [
    "",
    "metrics/",
    "publications/",
    "publications/arxiv-2608-00101v1/",
    "references/",
    "sets/",
    "privacy/",
    "format/",
    "python-api/",
    "get-your-figures/",
]


def fill(page):
    pick(page, [SAMPLES / "claude-context-terminal.txt", SAMPLES / "claude-session-log.jsonl"])
    paste(page, "cachedShare 99%\ncashedShare 3\nturnsPerSession x")


LOOKS = [("light", 1280), ("dark", 1280), ("light", 360)]
AXE_SAMPLE = [("compare/", "dark", 1280)]
AXE_MATRIX = [(address, *look) for address in WITH_A_TABLE + WITHOUT for look in LOOKS]


def serious_violations(page):
    return [each for each in violations(page) if each["impact"] in ("serious", "critical")]


@pytest.mark.parametrize(("address", "scheme", "width"), sample(AXE_SAMPLE, rest=AXE_MATRIX))
def test_axe_finds_nothing_serious(new_page, site_url, address, scheme, width):
    page = new_page(color_scheme=scheme, reduced_motion="reduce", viewport={"width": width, "height": 900})
    page.goto(site_url + address)
    assert serious_violations(page) == []
    if address in WITH_A_TABLE:
        fill(page)
        page.evaluate("for (const fold of document.querySelectorAll('#refdist details')) fold.open = true")
        assert serious_violations(page) == []


def too_wide_for_a_phone(new_page, site_url, addresses):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(f"{site_url}compare/")
    fill(page)
    # The theme clips the page, so what sticks out is looked for as well.
    overflow = """() => document.documentElement.scrollWidth > 360
        || [...document.querySelectorAll('.rd-page *')]
        .some(node => node.checkVisibility() && node.getBoundingClientRect().right > 361)"""
    found = ["compare/, filled"] if page.evaluate(overflow) else []
    for address in addresses:
        page.goto(site_url + address)
        page.wait_for_selector("#refdist[data-state=working]", state="detached")
        if page.evaluate(overflow):
            found.append(address)
    return found


@pytest.mark.slow
def test_the_widest_pages_fit_a_phone(new_page, site_url):
    assert too_wide_for_a_phone(new_page, site_url, ["metrics/cached-share/", "references/", "sets/"]) == []


@pytest.mark.slow
def test_no_page_scrolls_sideways_on_a_phone(new_page, built_in_site, built_in_site_url):
    addresses = [path.relative_to(built_in_site).as_posix() for path in built_in_site.rglob("index.html")]
    assert too_wide_for_a_phone(new_page, built_in_site_url, addresses) == []


@pytest.mark.parametrize("address", sample(["compare/"], rest=["command-line/", "get-your-figures/"]))
def test_commands_break_only_between_words(new_page, site_url, address):
    page = new_page(viewport={"width": 360, "height": 740})
    page.goto(site_url + address)
    broken = """() => [...document.querySelectorAll('.md-typeset code')].flatMap(code => {
        code.closest('[hidden]')?.removeAttribute('hidden');
        code.closest('details')?.setAttribute('open', '');
        const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT), found = [];
        const words = /(?<!\\S)\\S{2,24}(?!\\S)/g;
        while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(words)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) found.push(word[0]);
        }
        return found;
    })"""
    assert page.evaluate(broken) == []


def test_a_metric_page_loads_at_most_30_kb_of_our_own(page, site, site_url):
    requested = []
    page.on("request", lambda request: requested.append(request.url.removeprefix(site_url)))
    # Modules and their imports have run by the load event, so any eager request has been made.
    page.goto(f"{site_url}metrics/cached-share/", wait_until="load")
    ours = [path for path in requested if path.startswith("assets/web-")]
    assert any(path.endswith("/widget.js") for path in ours) and not any(
        "catalog" in path for path in requested
    )
    assert sum(len(gzip.compress((site / path).read_bytes())) for path in ours) <= 30_000
