"""Drives the comparison widget."""

import json

HOLD_BACK = """() => {
    const Real = Worker, released = new Promise((resolve) => { window.releaseWorker = resolve });
    window.Worker = class extends Real {
        constructor(...options) { super(...options); window.Worker = Real }
        postMessage(...message) { released.then(() => super.postMessage(...message)) }
    };
}"""


def settle(page):
    page.wait_for_selector("#refdist:not([data-state=working])", state="attached")


def paste(page, text):
    page.fill("#refdist-paste", text)
    settle(page)


def pick(page, files):
    page.set_input_files("#refdist-files", files)
    settle(page)


def hold_back_worker(page):
    """The page's next worker gets no message until the returned function is called."""
    page.evaluate(HOLD_BACK)
    return lambda: page.evaluate("releaseWorker()")


def download(page, button):
    with page.expect_download() as started:
        page.click(button)
    return started.value.path().read_bytes().decode()


def comparison(page):
    return json.loads(download(page, "#refdist-json"))


def measured(page):
    """{row id: (local, verdict)} for the rows that have a figure."""
    rows = comparison(page)["comparisons"]
    return {row.get("id"): (row["local"], row["verdict"]) for row in rows if "local" in row}
