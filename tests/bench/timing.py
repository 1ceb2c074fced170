"""What the benchmarks share."""

import compileall
from statistics import median

from tests.support.commands import ROOT

# From the input event to the frame after the verdict is in the page.
TIME_A_PASTE = """text => new Promise(resolve => {
    const [root, box] = ["refdist", "refdist-paste"].map(id => document.getElementById(id));
    const start = performance.now();
    new MutationObserver(() => root.dataset.state === "ready"
        && requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
    ).observe(root, {attributeFilter: ["data-state"]});
    box.value = text;
    box.dispatchEvent(new Event("input"));
})"""


def first_paste_ms(browser, url, text, rounds=7):
    """The median over new tabs with an empty cache, in which the reader has just clicked the box."""
    times = []
    for _ in range(rounds):
        page = browser.new_page()
        page.goto(url)
        page.click("#refdist-paste")
        page.wait_for_load_state("networkidle")
        page.wait_for_timeout(1000)
        times.append(page.evaluate(TIME_A_PASTE, text))
        assert page.locator("#refdist-table [data-verdict]").count()
        page.close()
    return median(times)


def compile_as_installed():
    """Also where PYTHONDONTWRITEBYTECODE is set: the dependencies have their bytecode too."""
    compileall.compile_dir(ROOT / "refdist", quiet=1)


def report(what, value, unit, limit):
    print(
        f"{what:58} {value:7.2f} {unit:3} (at most {limit:g}{'' if value <= limit else ': MISSED'})",
        flush=True,
    )
