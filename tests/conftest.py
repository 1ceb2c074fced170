from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support import browser as chromium
from tests.support.server import serve

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def module_page(browser):
    """A page at assets/js/, so that `import("./verdict.js")` works without a built site."""
    with serve(ROOT / "docs") as url:
        page = browser.new_page()
        page.goto(f"{url}assets/js/")
        yield page


@pytest.fixture(scope="session")
def js(module_page):
    """Calls an exported function: js("format.js", "formatValue", 0.5, "share")."""

    def call(module, name, *arguments):
        script = "async ([url, name, args]) => (await import(url))[name](...args)"
        return module_page.evaluate(script, [module_page.url + module, name, list(arguments)])

    return call


@pytest.fixture(scope="session")
def catalog():
    import json

    return json.loads(Path("/tmp/catalog.json").read_text())
