"""What a reader saved with any release still opens. tests/fixtures/release-0.1/README.md has the rules."""

import json
import shutil

import pytest

from refdist.project import BUILT_IN_FOLDER
from tests.support.commands import copy_checkout, run
from tests.support.release import RELEASES, columns, fields, lost, missing
from tests.support.sampling import sample
from tests.support.server import serve
from tests.support.widget import comparison, download, paste, pick

SAVED = ["logs", "typed"]


@pytest.fixture(params=sample(RELEASES[-1:], rest=RELEASES[:-1]), ids=str)
def release(request):
    return request.param


def text(path):
    return path.read_text("utf-8").strip()


def from_file(page, url, saved):
    page.goto(f"{url}compare/")
    pick(page, [saved / "comparison.json"])


def from_paste(page, url, saved):
    page.goto(f"{url}compare/")
    # On one line: Playwright takes over 30 s to fill in a thousand.
    paste(page, json.dumps(json.loads(text(saved / "comparison.json"))))


def from_link(page, url, saved):
    page.goto(url + text(saved / "link.txt"))


def from_tab_storage(page, url, saved):
    stored = json.dumps(text(saved / "storage.json"))
    page.add_init_script(f"sessionStorage.setItem('refdist.figures.v1', {stored})")
    page.goto(f"{url}compare/")


def reopened(page):
    page.wait_for_selector("#refdist[data-state=ready]", state="attached")
    return comparison(page)


def readers_part(document):
    """Without the verdicts, sentences and published figures, which the site derives again."""
    rows = {
        row["id"]: {key: row[key] for key in ("local", "localDetails") if key in row}
        for row in document["comparisons"]
        if "id" in row
    }
    earlier = {"previous": readers_part(document["previous"])} if "previous" in document else {}
    return document | {"comparisons": rows} | earlier


def assert_whole(document, saved):
    before, after = readers_part(json.loads(text(saved / "comparison.json"))), readers_part(document)
    assert lost(before, after) == []
    # A row that had no figure must not borrow one, such as another agent's.
    unmeasured = [row for row, held in before["comparisons"].items() if not held]
    assert [row for row in unmeasured if after["comparisons"][row]] == []


@pytest.mark.parametrize("name", sample(["logs"], rest=["typed"]))
@pytest.mark.parametrize(
    "bring", [from_file, from_link, from_tab_storage, pytest.param(from_paste, marks=pytest.mark.slow)]
)
def test_saved_figures_open_whole(release, page, built_in_site_url, bring, name):
    bring(page, built_in_site_url, release.folder / name)
    assert_whole(reopened(page), release.folder / name)


@pytest.mark.slow
@pytest.mark.parametrize("name", SAVED)
def test_downloads_keep_their_fields_and_columns(release, page, built_in_site_url, name):
    from_tab_storage(page, built_in_site_url, release.folder / name)
    assert missing(fields(release.pinned(f"{name}/comparison.json")), fields(reopened(page))) == []
    assert (
        missing(release.pinned("columns.json")["comparison"], columns(download(page, "#refdist-csv"))) == []
    )


@pytest.mark.parametrize("address", sample(["compare/"], rest=["metrics/cached-share/"]))
def test_the_documented_selectors_drive_the_page(release, page, built_in_site_url, address):
    page.goto(built_in_site_url + address)
    page.wait_for_selector("#refdist[data-state=empty]", state="attached")
    paste(page, "cachedShare: 91%")
    assert reopened(page)["figures"] == {"cachedShare": 0.91}
    assert [each for each in release.pinned("selectors.json") if page.locator(each).count() != 1] == []


@pytest.mark.slow
def test_a_checkout_with_the_releases_mkdocs_yml_builds_a_working_site(
    release, page, tmp_path, built_in_data
):
    copy_checkout(tmp_path, BUILT_IN_FOLDER)
    for name in ("checkout/mkdocs.yml", "every-field.json"):
        shutil.copy(release.folder / name, tmp_path)
    result = run("mkdocs", "build", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "site/metrics/made-up-share/index.html").is_file()
    with serve(tmp_path / "site") as url:
        from_link(page, url, release.folder / "typed")
        assert_whole(reopened(page), release.folder / "typed")
