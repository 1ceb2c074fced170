"""Follows "The way out of MkDocs" in docs/architecture.md, with Zensical as the successor."""

import json
import shutil

import pytest
from bs4 import BeautifulSoup

from refdist.base.clock import current_time
from refdist.build.policy import with_policy
from refdist.project.settings import read_config
from refdist.render import Site, render
from refdist.render.search import with_search_texts
from tests.support.commands import ROOT, run
from tests.support.documents import write
from tests.support.server import serve
from tests.support.widget import reach


def build_with_zensical(library, folder):
    config = read_config(ROOT / "mkdocs.yml")
    site = Site(templates=ROOT / "templates", docs=ROOT / "docs", nav=config["nav"], now=current_time())
    rendered = render(library, site)
    for name in ("docs", "templates/theme"):
        shutil.copytree(ROOT / name, folder / name)
    for path, content in rendered.files.items():
        (folder / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / path).write_text(content, "utf-8")
    del config["hooks"]
    config["nav"] = rendered.nav
    config["extra_css"] = rendered.web.styles
    config["extra_javascript"] = [{"path": rendered.web.script, "type": "module"}]
    write(folder / "mkdocs.yml", config)

    result = run("zensical", "build", cwd=folder)
    assert result.returncode == 0, result.stdout + result.stderr

    built = folder / "site"
    for page in built.rglob("*.html"):
        page.write_text(with_policy(page.read_text("utf-8")), "utf-8")
    index = json.loads((built / "search.json").read_bytes())
    write(built / "search.json", index | {"items": with_search_texts(index["items"], rendered.search)})
    return built


def saved_comparison(page, url):
    page.goto(f"{url}metrics/cached-share/")
    page.fill("#refdist-paste", "cachedShare 91%")
    page.wait_for_selector("#refdist[data-state=ready]")
    with page.expect_download() as download:
        reach(page, "#refdist-json").click()
    return json.loads(download.value.path().read_bytes())


@pytest.mark.slow
def test_zensical_builds_the_site_from_what_render_gives(library, tmp_path, new_page, site_url):
    built = build_with_zensical(library, tmp_path)

    def parsed(address):
        return BeautifulSoup((built / address / "index.html").read_bytes(), "html.parser")

    metric = library.metrics["cachedShare"]
    assert "~/.codex" in [code.text for code in parsed("measuring-logs").select("td code")]
    assert metric.group in parsed("metrics").select_one(".md-nav--primary").text
    items = json.loads((built / "search.json").read_bytes())["items"]
    (found,) = (item for item in items if item["location"] == "metrics/cached-share/")
    assert "Metric id: cachedShare" in found["text"]

    with serve(built) as url:
        saved = saved_comparison(new_page(), url)
    # Zensical's theme has an inline style, which the policy blocks.
    new_page.faults[:] = [fault for fault in new_page.faults if "inline style" not in fault]
    assert saved["figures"] == {"cachedShare": 0.91}
    assert {row["verdict"] for row in saved["comparisons"]} - {"unmeasured"}
    assert saved["comparisons"] == saved_comparison(new_page(), site_url)["comparisons"]
