import json

import pytest
from click.testing import CliRunner
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

import refdist
from refdist.cli import main
from refdist.render.catalog import catalog as render_catalog
from tests.support import browser as chromium
from tests.support import data
from tests.support.commands import build_site
from tests.support.server import serve

# Tests wait for states. This only ends one that hangs, so a busy machine must never reach it.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch_lean(playwright)


@pytest.fixture(scope="session", autouse=True)
def frozen():
    """Every test, and every process that it starts, has the frozen library and clock."""
    with data.frozen():
        yield


@pytest.fixture
def built_in_data():
    """For one test, the sets that ship and the real clock."""
    with data.built_in():
        yield


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """Builds a project that `prepare` fills, once for all workers, and gives its site's folder."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def build(name, prepare=lambda folder: None):
        folder, done = shared / name, shared / f"{name}.done"
        with FileLock(shared / f"{name}.lock"):
            if not done.exists():
                folder.mkdir(exist_ok=True)
                prepare(folder)
                build_site(folder)
                done.touch()
        return folder / "site"

    return build


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    with data.frozen():
        return refdist.load_library(tmp_path_factory.mktemp("no-store"))


@pytest.fixture(scope="session")
def catalog(library):
    return json.loads(json.dumps(render_catalog(library)))


@pytest.fixture(scope="session")
def site(build_once):
    with data.frozen():
        return build_once("frozen")


@pytest.fixture(scope="session")
def site_url(site):
    with serve(site) as url:
        yield url


@pytest.fixture(scope="session")
def built_in_library(tmp_path_factory):
    with data.built_in():
        return refdist.load_library(tmp_path_factory.mktemp("no-store"))


@pytest.fixture(scope="session")
def built_in_site(build_once):
    with data.built_in():
        return build_once("built-in")


@pytest.fixture(scope="session")
def built_in_site_url(built_in_site):
    with serve(built_in_site) as url:
        yield url


@pytest.fixture
def new_page(browser):
    """Opens pages that fail the test on a script error, a policy violation or a request elsewhere."""
    contexts, faults = [], []

    def watch_request(request):
        if not request.url.removeprefix("blob:").startswith(("http://127.0.0.1:", "data:")):
            faults.append(f"request to {request.url}")

    def watch_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", watch_request)
        context.on("console", watch_console)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def compare(new_page, site_url):
    page = new_page(timezone_id="UTC")
    page.goto(f"{site_url}compare/")
    return page


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs `refdist` in an empty folder, in this process."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
