"""Drives the comparison widget."""

import json

from tests.support.commands import ROOT

SAMPLES = ROOT / "tests/fixtures/paste"

HOLD_BACK = """() => {
    const post = Worker.prototype.postMessage, waiting = [];
    Worker.prototype.postMessage = function (...message) { waiting.push([this, message]) };
    window.releaseWorker = () => {
        Worker.prototype.postMessage = post;
        for (const [worker, message] of waiting) worker.postMessage(...message);
    };
}"""


def settle(page):
    page.wait_for_selector("#refdist:not([data-state=working])", state="attached")


def reach(page, selector):
    """The control, once the dropdown or the folded entry that holds it is open."""
    control = page.locator(selector)
    if page.locator(".rd-dropdown[open]", has_not=control).count():
        page.keyboard.press("Escape")
    dropdown = page.locator(".rd-dropdown:not([open])", has=control)
    if dropdown.count():
        dropdown.locator("summary").click()
    elif page.locator(".rd-entry:not(:visible)", has=control).count():
        page.click("#refdist-add")
    return control


def paste(page, text):
    reach(page, "#refdist-paste").fill(text)
    settle(page)


def pick(page, files):
    page.set_input_files("#refdist-files", files)
    settle(page)


def pick_folder(page, path):
    page.set_input_files("#refdist-folder", path)
    settle(page)


def paste_from_clipboard(page, selector, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    reach(page, selector).press("ControlOrMeta+v")
    settle(page)


def type_figure(page, title, text):
    """In the field of compare/."""
    if reach(page, "#refdist-value").is_hidden():
        page.click("#refdist-type")
    page.select_option("#refdist-metric", label=title)
    page.fill("#refdist-value", text)
    settle(page)


def press(page, name):
    page.locator("#refdist").get_by_role("button", name=name).first.click()
    settle(page)


def visit(page, address):
    page.goto(address)
    settle(page)
    return page


def input_lines(page):
    return page.locator("#refdist-inputs .rd-input:not(.rd-removed)")


def open_details(page):
    input_lines(page).locator("summary").first.click()


def make_link(page):
    reach(page, "#refdist-link").click()
    return page.input_value("#refdist-taken-text")


def hold_back_worker(page):
    """The page's workers get no message until the returned function is called."""
    page.evaluate(HOLD_BACK)
    return lambda: page.evaluate("releaseWorker()")


def download(page, button):
    with page.expect_download() as started:
        reach(page, button).click()
    return started.value.path().read_bytes().decode()


def comparison(page):
    return json.loads(download(page, "#refdist-json"))


def measured(page):
    """{row id: (local, verdict)} for the rows that have a figure."""
    rows = comparison(page)["comparisons"]
    return {row.get("id"): (row["local"], row["verdict"]) for row in rows if "local" in row}
