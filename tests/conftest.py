import json

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

import refdist
from refdist.cli import main
from refdist.render.catalog import catalog as render_catalog
from tests.support import browser as chromium
from tests.support.commands import DECEMBER_2026, ROOT, build_site
from tests.support.server import serve


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def module_page(browser):
    """A page in refdist/web/, so that `import("./verdict.js")` works without a built site."""
    with serve(ROOT / "refdist") as url:
        page = browser.new_page()
        page.goto(f"{url}web/")
        yield page


@pytest.fixture(scope="session")
def js(module_page):
    """Calls an exported function: js("core/format.js", "formatValue", 0.5, "share")."""

    def call(module, name, *arguments):
        script = "async ([url, name, args]) => (await import(url))[name](...args)"
        return module_page.evaluate(script, [module_page.url + module, name, list(arguments)])

    return call


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    return refdist.load_library(tmp_path_factory.mktemp("no-store"))


@pytest.fixture(scope="session")
def catalog(library):
    return json.loads(json.dumps(render_catalog(library)))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of a site built from the built-in sets."""
    return build_site(tmp_path_factory.mktemp("project"), env=DECEMBER_2026)


@pytest.fixture(scope="session")
def site_url(site):
    with serve(site) as url:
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
def cli(tmp_path, monkeypatch):
    """Runs `refdist` in an empty folder, in this process."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def built_in_library(library):
    return library


@pytest.fixture(scope="session")
def built_in_site(site):
    return site


@pytest.fixture(scope="session")
def built_in_site_url(site_url):
    return site_url
