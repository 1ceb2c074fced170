import json
import shutil
from fnmatch import fnmatch

import pytest

from refdist.base.privacy import KEPT
from tests.support.commands import run, snapshot
from tests.support.documents import document, write
from tests.support.sampling import sample
from tests.support.widget import SAMPLES, comparison, paste, pick, pick_folder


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
    replay = (SAMPLES / "replay-context.txt").read_text().replace("Bash", "MARKED")
    pick(page, {"name": "MARKED.txt", "mimeType": "text/plain", "buffer": replay.encode()})
    paste(page, "cachedShare 0.9\nMARKEDname 3")
    for place in ("sessionStorage", "localStorage"):
        kept = page.evaluate(f"({{...{place}}})")
        assert kept and unregistered(place, kept) == []
        assert "MARKED" not in json.dumps(kept)
    assert "MARKED" not in json.dumps(comparison(page))
    assert page.context.cookies() == []
    assert page.evaluate("Promise.all([indexedDB.databases(), caches.keys()])") == [[], []]


WATCH_READS = """() => {
    window.opened = [];
    for (const method of ["slice", "text", "stream", "arrayBuffer"]) {
        const real = Blob.prototype[method];
        File.prototype[method] = function (...given) {
            opened.push(this.name);
            return real.apply(this, given);
        };
    }
}"""


@pytest.mark.parametrize("how", sample(["files"], rest=["folder", "alone"]))
def test_an_agents_credentials_and_settings_are_never_opened(compare, tmp_path, how):
    private = {"auth.json": '{"account": 7654321}', "config.toml": "turnsPerSession = 7654321"}
    for name, text in private.items():
        (tmp_path / name).write_text(text)
    if how != "alone":
        shutil.copy(SAMPLES / "codex-session-log.jsonl", tmp_path / "rollout-1.jsonl")
    paste(compare, "cachedShare 50%")
    compare.evaluate(WATCH_READS)
    pick_folder(compare, tmp_path) if how == "folder" else pick(compare, list(tmp_path.iterdir()))
    assert not private.keys() & compare.evaluate("opened")
    exported = comparison(compare)
    assert "7654321" not in json.dumps(exported) + compare.content().replace(",", "")
    if how == "alone":
        assert "Not opened" in compare.inner_text("#refdist-problems")
    else:
        assert exported["totals"]["calls"] == 2


@pytest.mark.slow
def test_the_policy_refuses_another_origin(new_page, site_url):
    page = new_page()
    page.goto(site_url)
    # The same server under another name is another origin.
    elsewhere = site_url.replace("127.0.0.1", "localhost")
    assert (
        page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => 'sent', () => 'refused')", elsewhere)
        == "refused"
    )
    assert "Content Security Policy" in new_page.faults[0]
    new_page.faults.clear()


def test_the_command_and_the_page_list_the_registry(cli, site):
    for text in (cli("privacy").output, (site / "privacy/index.html").read_text()):
        assert all(each.name in text for each in KEPT)
