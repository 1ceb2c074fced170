import json
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from tests.support.commands import build_site, copy_checkout, run, snapshot
from tests.support.documents import document, reference, write, write_config
from tests.support.sampling import sample


@pytest.mark.slow
def test_a_refused_set_fails_mkdocs_before_the_old_site_is_erased(tmp_path):
    copy_checkout(tmp_path)
    docs = snapshot(tmp_path / "docs")
    assert run("mkdocs", "build", "--strict", cwd=tmp_path).returncode == 0
    before = snapshot(tmp_path / "site")
    write(tmp_path / "refdist/data/extra.json", document(reference(verdict="fine")))
    result = run("mkdocs", "build", cwd=tmp_path)
    assert result.returncode == 1 and "extra.json" in result.stderr and "Traceback" not in result.stderr
    assert (snapshot(tmp_path / "site"), snapshot(tmp_path / "docs")) == (before, docs)


@pytest.mark.slow
def test_a_written_page_is_never_silently_replaced(tmp_path):
    (copy_checkout(tmp_path) / "docs/compare.md").write_text("# Mine")
    assert "docs/compare.md has the address" in run("mkdocs", "build", cwd=tmp_path).stderr


def test_a_changed_stored_set_fails_the_build_by_name(cli, tmp_path):
    cli("update", write(tmp_path / "team.json", document()))
    write(next(tmp_path.glob(".refdist/sets/*")), document(reference(value=0.5)))
    result = run("refdist", "build", cwd=tmp_path)
    assert result.returncode == 1 and "stored set team has changed" in result.stderr
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_builds_are_identical_across_folders_zones_locales_and_order(tmp_path):
    sites = []
    for names, zone, locale in (("ab", "Pacific/Kiritimati", "C"), ("ba", "America/Adak", "tr_TR.UTF-8")):
        folder = tmp_path / names
        folder.mkdir()
        env = {"TZ": zone, "LC_ALL": locale, "PYTHONHASHSEED": str(len(sites))}
        for name in names:
            run(
                "refdist",
                "update",
                write(folder / f"{name}.json", document(reference(metric=name))),
                cwd=folder,
                env=env,
            )
        sites.append(snapshot(build_site(folder, "--site-url", "https://example.org/x/", env=env)))
    assert "metrics/a/index.html" in sites[0]
    assert [path for path in sites[0] | sites[1] if sites[0].get(path) != sites[1].get(path)] == []


@pytest.mark.slow
def test_check_lists_what_differs_and_changes_nothing(cli, tmp_path):
    site = build_site(tmp_path, "--site-url", "https://example.org/x/")
    later = {"SOURCE_DATE_EPOCH": "1900000000"}
    assert run("refdist", "build", "--check", cwd=tmp_path, env=later).returncode == 0

    (site / "llms.txt").unlink()
    (site / "stray.txt").touch()
    cli("update", write(tmp_path / "team.json", document()))
    before = snapshot(tmp_path)
    result = run("refdist", "build", "--check", "--json", cwd=tmp_path)
    found = json.loads(result.stdout)["differences"]
    paths = ("llms.txt", "stray.txt", "metrics/cached-share/index.html", "data/schema.json")
    assert [found.get(path) for path in paths] == ["missing", "unexpected", "changed", None]
    assert (result.returncode, snapshot(tmp_path)) == (1, before)


def test_check_names_a_set_measured_after_the_build(tmp_path, site):
    later = {"SOURCE_DATE_EPOCH": "1900000000"}
    write_config(tmp_path, write(tmp_path / "team.json", document(reference(measuredAt="2027-01"))).name)
    result = run("refdist", "build", "--check", "-d", site, "--json", cwd=tmp_path, env=later)
    assert (result.returncode, json.loads(result.stdout)["differences"]) == (1, {"set team": "newer"})


@pytest.mark.parametrize("destination", sample(["thesis"], rest=["thesis/chapter.txt", ".", ".."]))
def test_build_never_erases_what_it_did_not_make(tmp_path, site, destination):
    (tmp_path / "thesis/data").mkdir(parents=True)
    (tmp_path / "thesis/chapter.txt").write_text("precious")
    shutil.copy(site / "data/manifest.json", tmp_path / "thesis/data")
    before = snapshot(tmp_path)
    result = run("refdist", "build", "-d", destination, cwd=tmp_path)
    assert (result.returncode, snapshot(tmp_path)) == (1, before) and "Traceback" not in result.stderr


@pytest.mark.slow
def test_building_again_drops_stale_pages_and_keeps_other_files(tmp_path, site):
    old = shutil.copytree(site, tmp_path / "site")
    shutil.copytree(old / "metrics/cached-share", old / "metrics/gone")
    with (old / ".refdist-files").open("a") as listed:
        listed.write("metrics/gone/index.html\n../outside.txt\n")
    for name in ("CNAME", "../outside.txt"):
        (old / name).touch()
    assert snapshot(build_site(tmp_path)) == snapshot(site) | {"CNAME": b""}
    assert (tmp_path / "outside.txt").exists() and not (old / "metrics/gone").exists()


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_an_installed_copy_builds_the_same_site(tmp_path, site, source):
    checkout, packages, folder = tmp_path / "checkout", tmp_path / "packages", tmp_path / "empty"
    folder.mkdir()
    copy_checkout(checkout)
    if source == "wheel":
        run("hatchling", "build", "--target", "wheel", cwd=checkout, check=True)
        [target] = checkout.glob("dist/*.whl")
    else:
        for step in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m all"):
            subprocess.run(["git", *step.split()], cwd=checkout, check=True, capture_output=True)
        target = f"git+{checkout.as_uri()}"
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    run("pip", "install", *offline, "--target", packages, target, cwd=folder, check=True)
    shutil.rmtree(checkout)

    env = {"PYTHONPATH": str(packages)}
    assert snapshot(build_site(folder, env=env)) == snapshot(site)
    (packages / "refdist/_site/templates/metric.html").unlink()
    assert "metric.html" in run("refdist", "build", cwd=folder, env=env).stderr


@contextmanager
def serving(module, folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", module, "serve", "-a", address]
    process = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)
    try:
        assert any("Serving on" in line for line in process.stderr)
        yield f"http://{address}/"
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
        process.communicate()


@pytest.mark.slow
def test_mkdocs_serve_reloads_the_page_on_new_templates_and_data(tmp_path, page):
    copy_checkout(tmp_path)
    with serving("mkdocs", tmp_path) as url:
        page.goto(f"{url}metrics/cached-share/")
        template = tmp_path / "templates/metric.html"
        template.write_text(template.read_text().replace("Published figures", "Edited heading"))
        expect(page.locator("#published")).to_have_text("Edited heading")
        write(tmp_path / "refdist/data/extra.json", document())
        expect(page.locator("#example-2026")).to_be_visible(timeout=90_000)


@pytest.mark.slow
def test_refdist_serve_shows_the_working_folders_sets(tmp_path, page, cli):
    write_config(tmp_path, site_name="Our figures")
    with serving("refdist", tmp_path) as url:
        page.goto(f"{url}metrics/cached-share/")
        assert page.title().endswith("Our figures")
        cli("update", write(tmp_path / "team.json", document()))
        expect(page.locator("#example-2026")).to_contain_text("fetched")
