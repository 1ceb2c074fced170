from axe_playwright_python.sync_playwright import Axe

# The whole result is large, and slow to carry out of the browser.
RUN = """async (within) => (await axe.run(within ?? document, {resultTypes: ["violations"]})).violations
    .map(({id, impact, nodes}) => ({id, impact, html: nodes[0].html}))"""


def violations(page, within=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(RUN, within)
