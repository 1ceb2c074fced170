"""Scripts and styles are published in a folder that is named after their content."""

import os
import shutil

import pytest
from bs4 import BeautifulSoup

from refdist.project.settings import read_config
from refdist.render import web
from tests.support.commands import copy_checkout, run
from tests.support.documents import write

CATALOG = {"catalog.json": "{}"}
RENAMES_THE_FOLDER = {
    "an edited script": (lambda root: (root / "ui/site.js").write_text("two();\n"), True),
    "an edited style": (lambda root: (root / "ui/theme.css").write_text("b {}\n"), True),
    "an added empty file": (lambda root: (root / "ui/more.js").touch(), True),
    "a renamed file": (lambda root: (root / "ui/site.js").rename(root / "ui/side.js"), True),
    "a deleted file": (lambda root: (root / "ui/site.js").unlink(), True),
    "a new time": (lambda root: os.utime(root / "ui/site.js", (0, 0)), False),
    "Windows line endings": (lambda root: (root / "ui/site.js").write_bytes(b"one();\r\n"), False),
    "an editor's backup": (lambda root: (root / "ui/site.js~").touch(), False),
    "an editor's lock": (lambda root: (root / "ui/.#site.js").symlink_to("nowhere"), False),
    "a macOS sidecar": (lambda root: (root / "ui/._site.js").write_bytes(b"\0\5\xff"), False),
}


@pytest.fixture
def sources(tmp_path, monkeypatch):
    (tmp_path / "web/ui").mkdir(parents=True)
    (tmp_path / "web/ui/site.js").write_text("one();\n")
    (tmp_path / "web/ui/theme.css").write_text("a {}\n")
    monkeypatch.setattr(web, "WEB_FOLDER", tmp_path / "web")
    return tmp_path / "web"


@pytest.mark.parametrize(("change", "renames"), RENAMES_THE_FOLDER.values(), ids=RENAMES_THE_FOLDER)
def test_the_folder_changes_with_its_content_and_only_then(sources, change, renames):
    before = web.web_assets(CATALOG).folder
    change(sources)
    assert (web.web_assets(CATALOG).folder != before) == renames


def test_the_folder_changes_with_the_catalog_but_not_with_the_checkouts_place(sources, monkeypatch):
    before = web.web_assets(CATALOG)
    assert web.web_assets({"catalog.json": "[]"}).folder != before.folder
    monkeypatch.setattr(web, "WEB_FOLDER", shutil.copytree(sources, sources.parent / ".else/where"))
    assert web.web_assets(CATALOG) == before


@pytest.mark.slow
def test_a_mkdocs_yml_from_version_0_1_links_only_files_that_exist(tmp_path):
    copy_checkout(tmp_path)
    (tmp_path / "docs/own.css").touch()
    styles = [f"assets/css/{name}.css" for name in ("theme", "references", "plots", "comparison")]
    released = {
        "extra_css": [*styles, "own.css"],
        "extra_javascript": [{"path": "assets/js/site.js", "type": "module"}],
    }
    write(tmp_path / "mkdocs.yml", read_config(tmp_path / "mkdocs.yml") | released)
    result = run("mkdocs", "build", "--strict", cwd=tmp_path)
    assert result.returncode == 0, result.stderr

    folder = tmp_path / "site/compare"
    page = BeautifulSoup((folder / "index.html").read_text("utf-8"), "html.parser")
    linked = [each.get("href") or each["src"] for each in page.select("link[rel=stylesheet], script[src]")]
    assert [address for address in linked if not (folder / address).is_file()] == []
    assert len(page.select("script[type=module][src$='/site.js']")) == 1
    assert [address.rpartition("/")[2] for address in linked if address.endswith(".css")][-2:] == [
        f"{web.STYLES[-1]}.css",
        "own.css",
    ]
