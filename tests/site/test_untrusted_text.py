"""Text from a document stays text, wherever it lands."""

import random

import pytest
from playwright.sync_api import expect

from tests.site.copying import copied_markdown
from tests.support.documents import document, reference, write, write_config
from tests.support.sampling import sample
from tests.support.server import serve
from tests.support.widget import paste

PIECES = [
    *("</title>", "</script>", "</div>", "</svg>", "<!--", "<x-injected>", "<script>injected()</script>"),
    *(
        "[a](javascript:injected())",
        "![a](x)",
        "{: data-injected=1 }",
        '" data-injected="',
        "' data-injected='",
    ),
    *(
        "{{ 7*7 }}",
        "{% raw %}",
        '--8<-- "mkdocs.yml"',
        "```",
        "**b**",
        "a|b",
        "&lt;",
        "&amp;",
        "\\",
        "# h",
        "---",
    ),
    *("é", "😀", "\uffff", "$&", '<meta charset="utf-8">'),
]
INJECTED = "x-injected, [data-injected], a[href^=javascript], img[src=x]"
SEEDS = range(6)


def hostile(seed):
    pieces = random.Random(seed).sample(PIECES, len(PIECES))
    return f"needle{seed} " + ("" if seed % 2 else " ").join(pieces)


def entries(seed):
    text, metric = hostile(seed), f"hostile{seed}"
    link = 'https://example.org/"><x-injected>'
    free = dict.fromkeys(("population", "citation", "locator", "asPrinted", "derivation", "note"), text)
    return {
        "references": reference(metric=metric, verifyAt=link, **free),
        "metrics": {"id": metric, "unit": "share", "aliases": [text]}
        | dict.fromkeys(("title", "group", "definition", "over"), text),
        "publications": {"authors": [text], "url": link}
        | dict.fromkeys(("citation", "name", "title", "note", "transcribedBy"), text),
        "mappings": {"citation": text, "tool": "replay-context", "buckets": {metric: [text]}, "reason": text},
    }


@pytest.fixture(scope="module")
def url(build_once):
    def prepare(folder):
        sections = {key: [entries(seed)[key] for seed in SEEDS] for key in entries(0)}
        write(folder / "set.json", document(version=hostile(0), source=hostile(1)) | sections)
        write_config(folder, "set.json", repo_url="https://example.org/repo")

    with serve(build_once("hostile", prepare)) as address:
        yield address


@pytest.mark.parametrize("seed", sample(SEEDS[:1], rest=SEEDS[1:]))
def test_on_a_metrics_page_and_its_publications(page, url, seed):
    text = hostile(seed)
    page.goto(f"{url}metrics/hostile{seed}/")
    paste(page, "50%")
    assert page.title() == f"{text} - refdist"
    assert page.get_attribute("meta[name=description]", "content") == text
    for selector in (
        "h1",
        ".md-nav__link--active",
        ".rd-card-lead",
        ".rd-source h3",
        ".rd-stack",
        ".rd-explanation",
    ):
        assert text in page.text_content(selector), selector
    assert page.locator(INJECTED).count() == 0
    page.goto(page.locator(".rd-source h3 a[href*='publications/']").evaluate("link => link.href"))
    assert page.text_content("h1") == text and page.locator(INJECTED).count() == 0


@pytest.mark.slow
def test_on_every_listing(page, url):
    for address in ("compare/", "metrics/", "publications/", "references/", "sets/"):
        page.goto(url + address)
        assert hostile(0) in page.text_content("article") and page.locator(INJECTED).count() == 0


@pytest.mark.slow
def test_in_search(page, url):
    page.goto(url)
    page.get_by_role("textbox", name="Search").press_sequentially("needle0")
    expect(page.locator(".md-search-result__item").first).to_contain_text("<x-injected>")
    assert page.locator(INJECTED).count() == 0


def test_in_what_the_reader_types_and_copies(page, url):
    page.goto(f"{url}compare/")
    paste(page, "hostile0 50%\n<x-injected> 3\ncachedShare <x-injected>")
    assert "<x-injected>" in page.text_content("#refdist-problems") and page.locator(INJECTED).count() == 0
    markdown = copied_markdown(page)
    assert r"\<x-injected\>" in markdown and "<x-injected>" not in markdown and "[a](" not in markdown
