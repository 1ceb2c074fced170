import json
from fnmatch import fnmatch

import pytest

from refdist.base.privacy import KEPT
from tests.support.commands import ROOT, run, snapshot
from tests.support.documents import document, write
from tests.support.widget import comparison, paste, pick


def unregistered(place, names):
    return [
        name for name in names if not any(each.place == place and fnmatch(name, each.name) for each in KEPT)
    ]


@pytest.mark.slow
def test_all_that_is_written_to_disk_is_registered(tmp_path):
    project, elsewhere = tmp_path / "project", tmp_path / "home"
    for folder in (project, elsewhere):
        folder.mkdir()
    source = write(tmp_path / "team.json", document())
    env = dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(elsewhere))
    for command in (["update", source], ["build"], ["doctor"], ["list"]):
        assert run("refdist", *command, cwd=project, env=env).returncode == 0
    written = snapshot(project)
    assert ".refdist/manifest.json" in written
    assert unregistered("disk", written) == []
    assert snapshot(elsewhere) == {}
    assert not any(str(tmp_path).encode() in content for content in written.values())


def test_all_that_the_browser_keeps_is_registered_and_holds_no_input(page, site_url):
    page.goto(f"{site_url}compare/")
    page.click("label[title='Switch to the dark scheme']")
    replay = (ROOT / "tests/fixtures/paste/replay-context.txt").read_text().replace("Bash", "MARKED")
    pick(page, {"name": "MARKED.txt", "mimeType": "text/plain", "buffer": replay.encode()})
    paste(page, "cachedShare 0.9\nMARKEDname 3")
    for place in ("sessionStorage", "localStorage"):
        kept = page.evaluate(f"({{...{place}}})")
        assert kept and unregistered(place, kept) == []
        assert "MARKED" not in json.dumps(kept)
    assert "MARKED" not in json.dumps(comparison(page))
    assert page.context.cookies() == []
    assert page.evaluate("Promise.all([indexedDB.databases(), caches.keys()])") == [[], []]


def test_the_command_and_the_page_list_the_registry(cli, site):
    for text in (cli("privacy").output, (site / "privacy/index.html").read_text()):
        assert all(each.name in text for each in KEPT)
